"""Choosing a backend and a GL flavour, on real drivers that lack things."""

import json

import numpy as np
import pytest

from pvz.backends.gl import programs
from pvz.backends.gl.capabilities import Capabilities
from pvz.backends.instanced import Instanced
from pvz.core import (
    Backend,
    FrameStats,
    PvzError,
    Renderer,
    RenderQueue,
    Unsupported,
    hookimpl,
    open_renderer,
)
from pvz.core.backend import identify_backend
from pvz.core.plugins import Plugins
from support.pictures import BACKENDS, assert_same, picture, random_images, random_sprite
from support.processes import BARE, NO_DRIVER, NULL, pvz, script
from support.reference import rasterise_frame
from support.systems import needs_kernel


class Plain(Backend):
    name = "plain"

    def __init__(self, target):
        self.given = target

    def draw(self, frame):
        self.pixels = rasterise_frame(self.given.size, self.given.images, frame)
        return FrameStats()

    def read_pixels(self):
        return self.pixels


def with_backend(backend, size=(80, 60), headless=True):
    class Plugin:
        @staticmethod
        @hookimpl
        def pvz_register_backends(registry):
            registry.add(backend)

    plugins = Plugins({"pvz_register_backends": identify_backend}, {"test": Plugin})
    return Renderer(plugins, size, backend.name, headless=headless)


def random_scene(renderer):
    random = np.random.default_rng(1)
    ids = [renderer.images.add(pixels, density=density) for pixels, density in random_images(random)]
    return [random_sprite(random, ids, (80, 60)) for _ in range(30)]


def test_the_default_is_instanced_and_silent():
    done = pvz("render", "icons", "--json")
    assert (json.loads(done.stdout)["backend"], done.stderr) == ("instanced", "")


@pytest.mark.parametrize("options", [(), ("--gl", "es2"), ("--backend", "instanced")], ids=str)
def test_without_instancing_it_falls_back_in_one_line(options):
    done = pvz("render", "icons", "--json", *options, **BARE)
    assert json.loads(done.stdout)["backend"] == "batched"
    (line,) = done.stderr.splitlines()
    assert "instanced_arrays" in line and "using 'batched'" in line


@pytest.mark.parametrize("options", [("--backend", "instanced"), ("--gl", "core")], ids=str)
def test_strict_makes_a_fallback_an_error(options):
    done = pvz("render", "icons", "--strict", *options, **BARE)
    assert done.returncode == 1 and f"{options[1]!r}" in done.stderr and "Traceback" not in done.stderr


def test_a_bare_driver_draws_the_same_picture():
    script(
        """
        import numpy as np
        from pvz.core import open_renderer
        from support.pictures import BACKENDS, assert_same, picture, random_images, random_sprite
        from support.reference import rasterise

        for gl in "es2", "gl21":
            for backend in BACKENDS[:3]:
                options = {"backend": backend, "gl": gl, "headless": True, "strict": True}
                with open_renderer((160, 120), **options) as renderer:
                    assert renderer._gl.device.capabilities.version < (3, 0)
                    random = np.random.default_rng(0)
                    images = {renderer.images.add(p, density=d): (p, d) for p, d in random_images(random)}
                    sprites = [random_sprite(random, list(images), (160, 120)) for _ in range(40)]
                    assert_same(picture(renderer, sprites), rasterise((160, 120), images, sprites))
        """,
        **BARE,
    )


def test_doctor_gives_each_verdict():
    report = json.loads(pvz("doctor", "--json", **BARE).stdout)
    assert (report["backend"], report["gl"]) == ("batched", "gl21")
    assert [report["backends"][name]["available"] for name in BACKENDS] == [True, True, True, False]
    assert "GL_ARB_instanced_arrays" in report["backends"]["instanced"]["reason"]
    assert report["limits"]["max_texture_size"] >= 64


def test_with_no_driver_the_message_says_found_needed_and_what_to_install():
    done = pvz("doctor", "--json", **NO_DRIVER)
    assert done.returncode == 1 and json.loads(done.stdout)["backend"] is None
    assert all(
        words in done.stderr for words in ("found an EGL library", "Needed: OpenGL 2.1", "apt-get install")
    )


@needs_kernel
@pytest.mark.parametrize("options", [(), ("--backend", "software", "--json")])
def test_with_no_driver_the_software_backend_is_timed(options):
    done = pvz("bench", "icons", "--frames", "2", *options, **NO_DRIVER)
    assert done.returncode == 0 and "software" in done.stdout
    assert done.stderr.count("pvz: ") == (0 if options else 1)


@needs_kernel
def test_with_no_driver_a_mod_is_checked_on_the_software_backend(tmp_path):
    (tmp_path / "wares").mkdir()
    (tmp_path / "wares/pool_cleaner.toml").write_text("about = 'Cheap.'")
    done = pvz("plugins", "check", tmp_path, **NO_DRIVER)
    assert done.returncode == 0 and "drawn on software: 1 checked" in done.stdout


def test_when_nothing_draws_the_first_backend_is_kept_with_a_warning():
    done = pvz("render", "icons", "--json", **NULL)
    assert json.loads(done.stdout)["backend"] == "instanced"
    assert len(done.stderr.splitlines()) == 1 and "test draw" in done.stderr


def test_a_backend_that_draws_nothing_is_passed_over(monkeypatch, capsys):
    monkeypatch.setattr(Instanced, "draw_on_screen", lambda *_: 0)
    with open_renderer((80, 60), headless=True) as renderer:
        assert renderer.backend == "batched"
    assert "'instanced' cannot run (its test draw" in capsys.readouterr().err


def test_a_backend_whose_shader_the_driver_rejects_is_passed_over(monkeypatch, capsys):
    real = programs.source

    def source(variant, *arguments):
        return ("not GLSL", 0) if variant.whole_quads else real(variant, *arguments)

    monkeypatch.setattr(programs, "source", source)
    with open_renderer((80, 60), headless=True) as renderer:
        assert renderer.backend == "batched"
        assert picture(renderer, random_scene(renderer)).any()
    (line,) = capsys.readouterr().err.splitlines()
    assert "'instanced' cannot run (the driver rejected the sprite shader" in line


@pytest.mark.parametrize("good_frames", [0, 1])
def test_a_frame_that_failed_halfway_cannot_be_read(good_frames):
    with open_renderer((80, 60), backend="batched", headless=True) as renderer:
        queue = RenderQueue()
        for _ in range(good_frames):
            renderer.draw(queue)
        queue.command(lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            renderer.draw(queue)
        with pytest.raises(PvzError, match="no frame to read"):
            renderer.read_pixels()
        assert picture(renderer, random_scene(renderer)).any()


@pytest.mark.parametrize(
    ("version", "extensions", "suffix"),
    [
        ("OpenGL ES 2.0 Mesa", "GL_EXT_draw_instanced", None),
        ("OpenGL ES 2.0 Mesa", "GL_EXT_instanced_arrays", "EXT"),
        ("OpenGL ES 2.0 (ANGLE 2.1)", "GL_ANGLE_instanced_arrays", "ANGLE"),
        ("OpenGL ES 3.0", "", ""),
        ("2.1 Metal - 88", "GL_ARB_instanced_arrays", None),
        ("3.1 Mesa", "GL_ARB_instanced_arrays GL_ARB_draw_instanced", "ARB"),
        ("3.3.0 NVIDIA 550.1", "", ""),
    ],
)
def test_instancing_is_judged_by_version_and_extensions(version, extensions, suffix):
    assert Capabilities("", "", version, frozenset(extensions.split()), 64, 8, 8).instancing_suffix == suffix


def test_a_three_method_backend_needs_no_gl_and_ids_survive_a_switch():
    with with_backend(Plain) as renderer:
        sprites = random_scene(renderer)
        expected = picture(renderer, sprites)
        renderer.present()
        assert renderer.gl is None
        with pytest.raises(Unsupported, match="rendering to an image"):
            renderer.render_image(None, (4, 4))
        for backend in BACKENDS:
            renderer.switch(backend)
            assert_same(picture(renderer, sprites), expected)


@pytest.mark.parametrize("error", [Unsupported("needs a teapot"), KeyError("teapot")])
def test_a_plugins_backend_that_cannot_start_falls_back(error, capsys):
    class Picky(Plain):
        def __init__(self, target):
            raise error

    with with_backend(Picky) as renderer:
        assert renderer.backend == "instanced"
        with pytest.raises(Unsupported, match="teapot"):
            renderer.switch("plain")
        assert picture(renderer, random_scene(renderer)).any()
    assert "teapot" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"backend": "bached"}, "did you mean 'batched'"),
        ({"gl": "es"}, "did you mean 'es2'"),
        ({"off": ["layer"]}, "did you mean 'layers'"),
        ({"backend": None}, "backend must be of type str"),
        ({"gl": None}, "gl must be of type str"),
        ({"off": None}, "unknown optimisation 'None'"),
        ({"size": (0, 5)}, "size must be"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(PvzError, match=message):
        open_renderer(**{"size": (8, 8), "headless": True} | options)


def test_the_null_driver_survives_frames_that_change_in_part():
    source = """
        import numpy as np
        from pvz.core import RenderQueue, open_renderer

        with open_renderer((800, 600), backend="instanced", headless=True, off="damage,layers") as renderer:
            image, positions = renderer.images.add(np.full((4, 4, 4), 99, np.uint8)), np.full((3000, 2), 50.0)
            for frame in range(500):
                positions[1000 : 1100 + frame] += 0.1
                queue = RenderQueue()
                queue.sprites(image, positions)
                assert renderer.submit(queue).draw_calls == 1
    """
    script(source, **NULL)
