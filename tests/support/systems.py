"""Marks for tests that some systems cannot run."""

import os
import sys

import pytest

LINUX = sys.platform == "linux"

needs_es = pytest.mark.skipif(not LINUX, reason="OpenGL ES needs Linux")
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs named pipes, links or signals as in POSIX")


def needs_linux(what):
    return pytest.mark.skipif(not LINUX, reason=f"needs {what}, on Linux")
