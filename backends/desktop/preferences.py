"""What the user has told their system."""

import ctypes
import subprocess
import sys
from functools import cache

_SPI_GETCLIENTAREAANIMATION = 0x1042


def languages() -> list[str]:
    from pvz.backends.desktop.sdl import sdl

    return [
        b"-".join(filter(None, (each.language, each.country))).decode()
        for each in sdl.SDL_GetPreferredLocales()
    ]


@cache
def reduced_motion() -> bool:
    if sys.platform == "win32":
        animated = ctypes.c_int(1)
        ctypes.windll.user32.SystemParametersInfoW(_SPI_GETCLIENTAREAANIMATION, 0, ctypes.byref(animated), 0)
        return not animated.value
    if sys.platform == "darwin":
        return _answer("defaults", "read", "com.apple.universalaccess", "reduceMotion") == "1"
    return _answer("gsettings", "get", "org.gnome.desktop.interface", "enable-animations") == "false"


def _answer(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=1, check=False).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""
