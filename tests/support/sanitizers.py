"""Runs tests again with a C module built under the address and undefined-behaviour sanitizers."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import spec_from_file_location
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FLAGS = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all", "-O1", "-g1"]


def run_sanitized(module, *pytest_arguments):
    """Fail unless those tests pass, with no report, while `module` is the sanitized build."""
    if os.environ.get("PVZ_SANITIZED"):
        pytest.skip("already under the sanitizers")
    if sys.platform != "linux" or not shutil.which("gcc"):
        pytest.skip("the sanitizers need gcc on Linux")
    source = ROOT.joinpath(*module.split(".")[1:]).with_suffix(".c")
    parts = source.with_name(source.stem.removeprefix("_")).glob("*.c")
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    with tempfile.TemporaryDirectory() as folder:
        binary = Path(folder, "module.so")
        options = ["-shared", "-fPIC", "-std=c11", "-I", sysconfig.get_path("include"), "-o", binary]
        subprocess.run(["gcc", *FLAGS, *options, source, *parts], check=True)
        environment = os.environ | {
            "PVZ_SANITIZED": module,
            "LD_PRELOAD": runtime,
            "ASAN_OPTIONS": "detect_leaks=0",  # Python frees little at exit
            "PYTHONMALLOC": "malloc",
        }
        # Captured by descriptor, a report would be lost with the process.
        command = [sys.executable, "-P", __file__, binary, "-qx", "--capture=sys", *pytest_arguments]
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[:6000]


class _Substitute:
    @staticmethod
    def find_spec(name, path, target=None):
        return spec_from_file_location(name, sys.argv[1]) if name == os.environ["PVZ_SANITIZED"] else None


if __name__ == "__main__":
    sys.meta_path.insert(0, _Substitute)
    status = pytest.main(sys.argv[2:])
    sys.exit(status or (os.environ["PVZ_SANITIZED"] not in sys.modules and "the module was never loaded"))
