"""Gives a program its platform's sound."""

from pvz.core import platform as platforms
from pvz.core.opening import engine_plugins, stand_in
from pvz.core.sound.mixer import Mixer


def open_mixer(platform: str = "auto") -> Mixer:
    """It needs no window. Where there is nothing to play on, it is silent."""
    return Mixer(None if stand_in.get() else platforms.choose(engine_plugins(), platform).open_sound())
