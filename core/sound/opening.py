"""Gives a program its platform's sound."""

from pvz.core import platform as platforms
from pvz.core.backend import identify_backend
from pvz.core.plugins import Plugins
from pvz.core.sound.mixer import Mixer


def open_mixer(platform: str = "auto") -> Mixer:
    """It needs no window. Where there is nothing to play on, it is silent."""
    plugins = Plugins({"pvz_register_backends": identify_backend})
    return Mixer(platforms.choose(plugins, platform).open_sound())
