"""Imports PyOpenGL, set up for speed."""

import os
import sys
from typing import Any

import OpenGL

# Checking triples the cost of a cheap call. The flag is read once, by whoever imports a submodule first.
if "OpenGL._configflags" not in sys.modules and "PYOPENGL_ERROR_CHECKING" not in os.environ:
    OpenGL.ERROR_CHECKING = False

from OpenGL.platform import PLATFORM

__all__ = ["PLATFORM", "bare_function"]


def bare_function(name: str, *arguments: Any, result: Any = None, library: Any = None) -> Any:
    """A function that the caller knows to exist, with plain ctypes arguments.

    PyOpenGL's own would guess whether an extension is there, and spend ten times as long inspecting a
    pointer as the driver does on the call. Its errors still surface, at the next checked call.
    """
    by_address = not PLATFORM.EXTENSIONS_USE_BASE_FUNCTIONS
    found = PLATFORM.constructFunction(name, library or PLATFORM.GL, force_extension=by_address)
    found.restype, found.argtypes = result, arguments
    return found
