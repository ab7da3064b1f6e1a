"""Linux, Windows and macOS. Each part imports its libraries only when it is opened."""

import sys

from pvz.core import Platform, SoundOutput, Unsupported


class Desktop(Platform):
    name = "desktop"

    def __init__(self) -> None:
        if sys.platform == "emscripten":
            raise Unsupported("this is a browser")

    def open_sound(self) -> SoundOutput | None:
        from pvz.backends.desktop.sound import open_output

        return open_output()
