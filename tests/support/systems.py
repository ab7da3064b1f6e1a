"""Skips, with reasons, the tests that some systems cannot run."""

import importlib.util
import os
import sys

import pytest

LINUX = sys.platform == "linux"
HAS_KERNEL = bool(importlib.util.find_spec("pvz.backends.software._kernel"))

needs_kernel = pytest.mark.skipif(not HAS_KERNEL, reason="the software backend's C module is not built")
needs_pipes = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no pipes among its files")


def needs_linux(what):
    return pytest.mark.skipif(not LINUX, reason=f"needs {what}, on Linux")


def skip_unless_linux(what):
    if not LINUX:
        pytest.skip(f"needs {what}, on Linux")


def link(path, target):
    """Make `path` a symbolic link, in place of any file there."""
    path.unlink(missing_ok=True)
    if os.name == "nt":
        pytest.skip("a link takes a privilege on Windows")
    path.symlink_to(target)
    return path
