"""Which backend runs, given what a program needs and what the machine has. The driver here is llvmpipe."""

import json

import numpy as np
import pytest

from pvz.core import Feature, PvzError, Unsupported, open_renderer
from pvz.core.surface import NoGL
from support.processes import NO_DRIVER, NULL, pvz, script
from support.systems import needs_linux

pytestmark = needs_linux("Mesa's llvmpipe")


@pytest.fixture
def no_gl(monkeypatch):
    def refuse(*_):
        raise NoGL("found no EGL library")

    monkeypatch.setattr("pvz.backends.headless.surface.Unseen.open_gl", refuse)


def chosen(**options):
    with open_renderer((8, 8), headless=True, **options) as renderer:
        return renderer.backend


@pytest.mark.parametrize(
    ("options", "backend"),
    [
        ({}, "instanced"),
        ({"needs": ()}, "software"),
        ({"needs": [Feature.OFFSCREEN]}, "software"),
        ({"needs": [Feature.MATERIALS]}, "instanced"),
        ({"needs": (), "gl": "es2"}, "instanced"),
        ({"backend": "software"}, "software"),
    ],
)
def test_the_choice_is_silent(options, backend, capsys):
    assert (chosen(**options), capsys.readouterr().err) == (backend, "")


def test_a_gpu_is_preferred_to_software(monkeypatch):
    monkeypatch.setattr("pvz.backends.gl.capabilities.Capabilities.software", False)
    assert chosen(needs=()) == "instanced"


def test_software_takes_over_from_a_gpu_that_draws_nothing_unless_it_is_meant_to(monkeypatch):
    assert json.loads(pvz("doctor", "--json", **NULL).stdout)["plays_on"] == "instanced"
    monkeypatch.setattr("pvz.backends.gl.capabilities.Capabilities.software", False)
    monkeypatch.setattr("pvz.backends.base.GLBackend.read_pixels", lambda _: np.zeros((8, 8, 4), np.uint8))
    assert chosen(needs=()) == "software"


def test_a_named_backend_that_lacks_a_need_gives_way(capsys):
    assert chosen(backend="software", needs=[Feature.COMMANDS]) == "instanced"
    assert "does not support custom commands" in capsys.readouterr().err


@pytest.mark.parametrize("options", [{}, {"backend": "batched"}, {"gl": "es2"}, {"strict": True}])
def test_with_no_gl_what_can_falls_back_in_one_line(no_gl, options, capsys):
    assert chosen(needs=(), **options) == "software"
    assert capsys.readouterr().err == "pvz: no usable OpenGL: found no EGL library; using 'software'\n"


@pytest.mark.parametrize(
    "options",
    [{}, {"needs": (), "strict": True, "gl": "es2"}, {"needs": (), "strict": True, "backend": "naive"}],
)
def test_with_no_gl_what_cannot_is_told_what_to_install(no_gl, options):
    with pytest.raises(Unsupported, match="Install your graphics driver"):
        chosen(**options)


def test_apt_is_advised_only_where_there_is_one(no_gl, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Unsupported, match=r"software one\.$"):
        chosen(needs=Feature)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"needs": ["sound"]}, "unknown feature 'sound'"),
        ({"fit": "expanded"}, "did you mean 'expand'"),
        ({"window": (0, 5)}, "window must be"),
        ({"platform": "desk"}, "did you mean 'desktop'"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(PvzError, match=message):
        chosen(**options)


def test_doctor_says_what_play_would_use():
    report = json.loads(pvz("doctor", "--json").stdout)
    assert (report["backend"], report["plays_on"]) == ("instanced", "software")
    report = json.loads(pvz("doctor", "--json", **NO_DRIVER).stdout)
    assert (report["backend"], report["plays_on"]) == (None, "software")
    assert [name for name, each in report["backends"].items() if each["available"]] == ["software"]


def test_doctor_says_what_is_missing_when_the_kernel_was_not_built():
    source = """
        import sys
        sys.modules["pvz.backends.software._kernel"] = None
        from pvz.game.cli import main
        main(["doctor", "--json"])
    """
    report = json.loads(script(source).stdout)
    assert report["plays_on"] == "instanced" and "C compiler" in report["backends"]["software"]["reason"]
