import os

import pytest
from hypothesis import settings

from support.processes import new_display

# Off in play, where it triples the cost of a call.
os.environ["PYOPENGL_ERROR_CHECKING"] = "1"

settings.register_profile("pvz", derandomize=True, deadline=None, database=None)
settings.load_profile("pvz")


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """Keep the tests out of the user's saves, settings and display."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DATA", "CONFIG", "STATE"):
            patch.setenv(f"XDG_{name}_HOME", str(home / name.lower()))
        patch.delenv("DISPLAY", raising=False)
        patch.delenv("WAYLAND_DISPLAY", raising=False)
        yield


@pytest.fixture(scope="session")
def xvfb():
    """The DISPLAY of a 1920x1080 X server."""
    with new_display("1920x1080") as display:
        yield display
