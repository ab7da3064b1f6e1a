import importlib.util
import os

import pytest
from hypothesis import settings

from support.processes import new_display
from support.systems import LINUX, skip_unless_linux

# Off in play, where it triples the cost of a call.
os.environ["PYOPENGL_ERROR_CHECKING"] = "1"

settings.register_profile("pvz", derandomize=True, deadline=None, database=None)
settings.load_profile("pvz")


def pytest_make_parametrize_id(val):
    """A test's name goes into an environment variable, whose length Windows limits."""
    return f"{val[:40]!a}..." if isinstance(val, str | bytes) and len(val) > 1000 else None


def pytest_runtest_setup(item):
    """Skip a test whose parameters ask for a GL flavour that this system cannot have."""
    values = item.callspec.params.values() if hasattr(item, "callspec") else ()
    words = [word for value in values for word in (value if type(value) is tuple else [value])]
    words = [word for word in words if type(word) is str]
    if "es2" in words:
        skip_unless_linux("OpenGL ES")
    if "core" in words and not importlib.util.find_spec("moderngl"):
        pytest.skip("moderngl has no wheel for this machine")


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """Keep the tests out of the user's saves, settings and display."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DATA", "CONFIG", "STATE"):
            patch.setenv(f"XDG_{name}_HOME", str(home / name.lower()))
        # Windows keeps caches in the same place.
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "data"))
        patch.setenv("LANGUAGE", "en")
        patch.delenv("PYTHONUTF8", raising=False)  # commands run as a user's would
        if LINUX:  # elsewhere, even headless GL takes a hidden window
            patch.delenv("DISPLAY", raising=False)
            patch.delenv("WAYLAND_DISPLAY", raising=False)
        yield


@pytest.fixture(scope="session")
def xvfb():
    """The DISPLAY of a 1920x1080 X server."""
    with new_display("1920x1080") as display:
        yield display
