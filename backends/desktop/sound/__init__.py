"""The desktop's sound: XAudio2 on Windows, and OpenAL elsewhere. Each mixes on a native thread of its own."""

import sys

from pvz.backends.desktop.sound.reconnecting import Reconnecting
from pvz.core.sound.output import SoundOutput


def open_output() -> SoundOutput | None:
    """None if the system's sound library is missing."""
    try:
        if sys.platform == "win32":
            from pvz.backends.desktop.sound.xaudio2 import load
        else:
            from pvz.backends.desktop.sound.openal import load
        return Reconnecting(load())
    except OSError:
        return None
