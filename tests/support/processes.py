"""Runs the product in a process of its own, as a user would."""

import os
import subprocess
import sys
import textwrap
from contextlib import contextmanager
from pathlib import Path

from support.systems import skip_unless_linux

# Mesa's own switches. BARE offers only ES 2.0 and desktop 2.1, neither with instancing.
BARE = {
    "MESA_GL_VERSION_OVERRIDE": "2.1",
    "MESA_GLES_VERSION_OVERRIDE": "2.0",
    "MESA_EXTENSION_OVERRIDE": "-GL_ARB_instanced_arrays -GL_EXT_instanced_arrays",
}
NULL = {"GALLIUM_NOOP": "true"}
NO_DRIVER = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}


@contextmanager
def new_display(size, *options):
    skip_unless_linux("Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(
        [*command, *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def python(*arguments, **environment):
    if any(name.startswith(("MESA_", "GALLIUM_", "__EGL_")) for name in environment):
        skip_unless_linux("Mesa's switches")
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])} | environment
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=180)


def pvz(*arguments, **environment):
    return python("-m", "pvz", *arguments, **environment)


def script(source, *arguments, **environment):
    """Run Python source, which must succeed."""
    done = python("-c", textwrap.dedent(source), *arguments, **environment)
    assert done.returncode == 0, done.stderr
    return done
