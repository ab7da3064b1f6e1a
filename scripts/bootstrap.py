"""Sets up a checkout with nothing but Python: Debian's packages, then a virtual environment in .venv."""

import ctypes
import hashlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can say so
    sys.exit(f"pvz needs Python 3.11 or later; this is {sys.version.split()[0]}")

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ["core", "backends", "game", "plugins"]

# Debian's package, and the library, program or file that shows that it or its like is installed.
TO_PLAY = {
    "libegl1": "libEGL.so.1",
    "libgl1": "libGL.so.1",
    "libgles2": "libGLESv2.so.2",
    "libopengl0": "libOpenGL.so.0",
    "libopenal1": "libopenal.so.1",
}
FOR_DISPLAYS = {"xvfb": "Xvfb", "xauth": "xauth", "libglu1-mesa": "libGLU.so.1", "fontconfig": "fc-match"}
TO_TEST = (
    TO_PLAY
    | FOR_DISPLAYS
    | {
        "xdotool": "xdotool",
        "glslang-tools": "glslangValidator",
        "apitrace": "apitrace",
        "chromium": "chromium",
        "npm": "npm",
        "gettext": "msgfmt",
        "tiled": "tmxrasterizer",
        "gcc": "gcc",
        "python3-dev": str(Path(sysconfig.get_path("include"), "Python.h")),
        "clang-format": "clang-format",
        "gcc-aarch64-linux-gnu": "aarch64-linux-gnu-gcc",
        "libc6-dev-arm64-cross": "aarch64-linux-gnu-gcc",
        "qemu-user": "qemu-aarch64",
    }
)
DRIVERS = ["libgl1-mesa-dri", "libegl-mesa0", "libglx-mesa0"]


def prepare(packages, extra=None, required=True, folder=".venv"):
    """Return the environment's Python. Unless `required`, missing packages are only mentioned."""
    _install_packages(packages, required)
    return _environment(ROOT / folder, extra)


def hand_over(*command):
    if os.name == "posix":
        os.execv(command[0], command)
    # Ctrl+C reaches the child too, which must be left to save.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _present(name):
    if Path(name).is_absolute():
        return Path(name).exists()
    try:
        return bool(ctypes.CDLL(name) if ".so" in name else shutil.which(name))
    except OSError:
        return False


def _install_packages(packages, required):
    missing = [
        package for package, name in packages.items() if sys.platform == "linux" and not _present(name)
    ]
    if not missing:
        return
    command = ["apt-get", "install", "-y", "--no-install-recommends", *missing, *DRIVERS]
    if not shutil.which("apt-get"):
        names = ", ".join(packages[package] for package in missing)
        print(f"Missing: {names}. Install them with your system's package manager.", file=sys.stderr)
    elif os.geteuid() != 0:
        print(f"Some system packages are missing. Run:\n  sudo {shlex.join(command)}", file=sys.stderr)
    else:
        print(f"Installing {', '.join(missing)}...", file=sys.stderr)
        for step in (["apt-get", "update"], command):
            _run([*step, "-qq"], env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
        return
    if required:
        sys.exit(1)


def _environment(folder, extra):
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / f"installed-{extra or 'game'}"
    built_from = [ROOT / "pyproject.toml", ROOT / "setup.py"]
    built_from += sorted(path for top in SOURCES for path in (ROOT / top).rglob("*.[ch]"))
    wanted = hashlib.sha256(bytes(ROOT) + b"".join(path.read_bytes() for path in built_from)).hexdigest()
    if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
        print(f"Setting up {folder}...", file=sys.stderr)
        if not python.with_name("pip" + python.suffix).exists():
            _install_venv_module()
            venv.create(folder, with_pip=True, symlinks=os.name == "posix")
        target = f".[{extra}]" if extra else "."
        _run(
            [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target], cwd=ROOT
        )
        # pip compiles nothing of an editable install, and Python may be set never to.
        _run([python, "-m", "compileall", "-q", *SOURCES], cwd=ROOT)
        stamp.write_text(wanted)
    return str(python)


def _install_venv_module():
    try:
        import ensurepip  # noqa: F401 - Debian ships it apart from Python
    except ImportError:
        _install_packages({"python3-venv": "python3-venv"}, required=True)


def _run(command, **options):
    """Output goes to standard error, so that the game's JSON stays alone on standard output."""
    if subprocess.call(command, stdout=sys.stderr, **options):
        sys.exit(f"Set-up failed at: {shlex.join(map(str, command))}")
