"""Linux, Windows and macOS. Each part imports its libraries only when it is opened."""

import sys

from pvz.core import Platform, Unsupported


class Desktop(Platform):
    name = "desktop"

    def __init__(self) -> None:
        if sys.platform == "emscripten":
            raise Unsupported("this is a browser")
