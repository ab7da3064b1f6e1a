"""Imports PyOpenGL, set up for speed."""

import ctypes
import os
import sys
from typing import Any

import OpenGL

# The flags are read once, by whoever imports a submodule first.
if "OpenGL._configflags" not in sys.modules:
    OpenGL.ERROR_DEBUG_OUTPUT = False  # its set-up fails under the raw modules; glGetError serves instead
    if "PYOPENGL_ERROR_CHECKING" not in os.environ:
        OpenGL.ERROR_CHECKING = False  # it triples the cost of a cheap call

from OpenGL.platform import PLATFORM


def extension_function(name: str, *arguments: Any, result: Any = None, library: Any = None) -> Any:
    """A function that the caller knows to exist, without PyOpenGL's own guess at whether it does."""
    by_address = not PLATFORM.EXTENSIONS_USE_BASE_FUNCTIONS
    return PLATFORM.constructFunction(
        name, library or PLATFORM.GL, result, arguments, force_extension=by_address
    )


def address_of(array: Any) -> ctypes.c_void_p:
    """PyOpenGL takes a pointer several times faster than it inspects an array."""
    return ctypes.c_void_p(array.__array_interface__["data"][0])
