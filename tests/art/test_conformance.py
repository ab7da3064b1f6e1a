"""The conformance suite passes right backends and fails faulty ones; the examples of the engine run."""

import ast
import json
import os
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import ImageGrab

import pvz.core
from pvz.core import Feature, FrameStats, Unsupported, conformance, hookimpl, load_image
from pvz.core.backend import identify_backend
from pvz.core.plugins import Plugins
from support.art import write

EXAMPLES = Path(__file__).parents[2] / "examples"
SOFT = EXAMPLES / "soft_backend" / "pvz_soft_backend.py"
FIELDS = ("images", "transforms", "colors", "greys", "flashes", "blends", "clips")


class Soft(runpy.run_path(str(SOFT))["Soft"]):
    """The example without its planner, so that it reads only the arrays that a fault can alter."""

    def draw(self, frame):
        self._canvas = np.zeros((*self.target.size[::-1], 3), np.float32)
        for sprite in range(len(frame)):
            self._draw_sprite(frame, sprite, (0, 0, *self.target.size))
        return FrameStats()


def plugins_with(*backends):
    @hookimpl
    def pvz_register_backends(registry):
        for backend in backends:
            registry.add(backend)

    extra = {"tested": SimpleNamespace(pvz_register_backends=pvz_register_backends)}
    return Plugins({"pvz_register_backends": identify_backend}, extra)


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments], env=os.environ | environment, capture_output=True, text=True
    )


@pytest.fixture
def site(tmp_path):
    """A PYTHONPATH on which the example is installed, and so is a backend that draws upside down."""
    points = tomllib.loads((SOFT.parent / "pyproject.toml").read_text())["project"]["entry-points"]["pvz"]
    lines = "".join(f"{name} = {module}\n" for name, module in (points | {"flipped": "flipped"}).items())
    write(tmp_path / "soft-0.dist-info" / "entry_points.txt", f"[pvz]\n{lines}")
    write(tmp_path / "soft-0.dist-info" / "METADATA", "Name: soft\nVersion: 0\n")
    flipped = SOFT.read_text().replace('"soft"', '"flipped"').replace("return pixels", "return pixels[::-1]")
    write(tmp_path / "flipped.py", flipped)
    return os.pathsep.join([str(tmp_path), str(SOFT.parent)])


@pytest.mark.parametrize(
    ("backend", "gl"), [("naive", "gl21"), ("cached", "es2"), ("batched", "es2"), ("instanced", "core")]
)
def test_our_backends_conform(backend, gl):
    results = list(conformance.run(plugins_with(), backend, gl=gl))
    assert len(results) > 20
    assert not [(result.name, result.failure) for result in results if result.failure or result.skipped]


class Altered(SimpleNamespace):
    def __len__(self):
        return len(self.images)


def misreading(change):
    """A backend that sees each of a frame's arrays through `change(name, array, frame)`."""

    def draw(self, frame):
        return Soft.draw(
            self, Altered(**{name: change(name, getattr(frame, name), frame) for name in FIELDS})
        )

    return {"draw": draw}


def with_field(field, change):
    return misreading(lambda name, array, _: change(array) if name == field else array)


def with_texture(change):
    return {"_texture": lambda self, id: change(Soft._texture(self, id))}


def trailing(self, frame):
    before, stats = self._canvas, Soft.draw(self, frame)
    self._canvas = np.maximum(before, self._canvas) if before.size else self._canvas
    return stats


def lazy(self, frame):
    seen, self.seen = getattr(self, "seen", None), frame.transforms.tobytes()
    return FrameStats() if seen == self.seen else Soft.draw(self, frame)


def blind_to_views(self, frame):
    seen, self.seen = getattr(self, "seen", None), frame.unviewed.tobytes()
    return FrameStats() if seen == self.seen else Soft.draw(self, frame)


def reusing(self):
    self.buffer = getattr(self, "buffer", Soft.read_pixels(self))
    self.buffer[:] = Soft.read_pixels(self)
    return self.buffer


def one_size(self, frame):
    self.target = SimpleNamespace(size=(160, 120), images=self.target.images)
    return Soft.draw(self, frame)


FAULTS = {
    "empty_frame": {"draw": trailing},
    "placement": {"read_pixels": lambda self: Soft.read_pixels(self)[..., [2, 1, 0, 3]]},
    "transforms": with_field("transforms", lambda each: each * [[1, 0, 1], [0, 1, 1]]),
    "filtering": with_field("transforms", lambda each: each + np.array([0, 0, 0.1])),
    "edges": with_texture(lambda texels: np.pad(texels[1:-1, 1:-1], ((1, 1), (1, 1), (0, 0)))),
    "alpha": with_texture(lambda texels: texels * np.where(np.arange(4) < 3, texels[..., 3:], 1)),
    "color": with_field("colors", lambda each: np.maximum(each, (0, 0, 0, 1))),
    "grey_and_flash": with_field("flashes", np.zeros_like),
    "adding": with_field("blends", np.zeros_like),
    "order": misreading(lambda _, array, frame: array[frame.images.argsort(kind="stable")]),
    "clipping": with_field("clips", lambda each: each[[0] * len(each)]),
    "odd_images": with_texture(lambda texels: texels[:1024, :1024]),
    "changing_images": {"_texture": lambda self, id: Soft._texture(self, min(id, 5))},
    "many_sprites": misreading(lambda _, array, __: array[: len(array) % 16384]),
    "changes": {"draw": lazy},
    "motion": with_field("transforms", lambda each: np.dstack([each[..., :2], each[..., 2].round()])),
    "random_frames": {"draw": lambda self, frame: Soft.draw(self, frame) and FrameStats(culled=-1)},
    "resizing": {"draw": one_size},
    "reading_back": {"read_pixels": reusing},
    "mipmaps": {"_texture": lambda self, id: Soft._texture(self, 1)},
    "cameras": {"draw": blind_to_views},
    "shapes": with_texture(lambda texels: np.pad(texels[1:-1, 1:-1], ((1, 1), (1, 1), (0, 0)))),
    "nearest": with_field("transforms", lambda each: each + np.array([0, 0, 0.01])),
    "tiles": with_field("transforms", lambda each: each * [0.9999, 0.9999, 1]),
    "multiplying": with_field("blends", np.zeros_like),
    **dict.fromkeys(["canvases", "offscreen", "materials", "commands"], {"features": frozenset(Feature)}),  # noqa: RUF024
}


@pytest.mark.parametrize("check", [check.__name__ for check in conformance.CHECKS])
def test_every_check_catches_a_fault(check):
    (result,) = conformance.run(plugins_with(type("Faulty", (Soft,), FAULTS[check])), "soft", [check])
    assert result.failure
    assert ("Error" in result.failure) == (check in ("canvases", "offscreen")), result.failure


def test_a_backend_that_cannot_start_is_not_replaced():
    def refuse(self, target):
        raise Unsupported("no card")

    with pytest.raises(Unsupported, match="no card"):
        list(conformance.run(plugins_with(type("Absent", (Soft,), {"__init__": refuse})), "soft"))


def test_the_command_fails_a_faulty_backend_and_shows_how(site, tmp_path):
    result = python(
        "-m", "pvz", "conform", "flipped", "--only", "placement", "--out", tmp_path / "out", PYTHONPATH=site
    )
    assert result.returncode == 1
    assert "top row first" in result.stdout and "0 passed, 1 failed" in result.stdout
    assert load_image(tmp_path / "out" / "placement.png").shape == (120, 480, 4)


def test_the_example_conforms_with_no_gl_library(site):
    result = python("-X", "importtime", "-m", "pvz", "conform", "soft", "--json", PYTHONPATH=site)
    report = json.loads(result.stdout)
    assert (result.returncode, report["passed"]) == (0, True), report
    assert sum(check["status"] == "skipped" for check in report["checks"].values()) == len(Feature) - len(
        Soft.features
    )
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert "numpy" in imported and not imported & {"OpenGL", "moderngl", "glcontext", "sdl2"}


@pytest.mark.parametrize("file", [SOFT, EXAMPLES / "fireflies.py"], ids=lambda file: file.stem)
def test_the_examples_use_only_public_names(file):
    nodes = list(ast.walk(ast.parse(file.read_text())))
    ours = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module.startswith("pvz")]
    assert {node.module for node in ours} == {"pvz.core"}
    assert {alias.name for node in ours for alias in node.names} <= set(pvz.core.__all__)
    owners = {ast.unparse(n.value) for n in nodes if isinstance(n, ast.Attribute) and n.attr.startswith("_")}
    assert owners <= {"self", "super()"}


SHOW = """
import numpy as np, pvz.core as core
with core.open_renderer((200, 100), backend="soft", strict=True) as renderer:
    queue, dot = core.RenderQueue(), renderer.images.add(np.full((1, 1, 4), 255, np.uint8))
    colors = [(1, 0, 1, 1), (0, 1, 1, 1)]
    queue.sprites(dot, [(0, 0), (0, 50)], anchor=(0, 0), scale=[(200, 50)], color=colors)
    for _ in range(5):
        renderer.events(0.05)
        renderer.submit(queue)
    renderer.finish()
    input("shown\\n")
"""


def test_the_example_is_shown_in_a_window(site, xvfb):
    environment, pipe = os.environ | {"PYTHONPATH": site, "DISPLAY": xvfb}, subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", SHOW], env=environment, stdin=pipe, stdout=pipe) as process:
        assert process.stdout.readline() == b"shown\n"
        screen = np.asarray(ImageGrab.grab(xdisplay=xvfb))
        process.communicate(b"\n")
    upper, lower = (np.nonzero((screen == color).all(axis=2))[0] for color in ((255, 0, 255), (0, 255, 255)))
    assert len(upper) == len(lower) >= 200 * 50
    assert upper.max() < lower.min()


def test_fireflies(tmp_path):
    result = python(EXAMPLES / "fireflies.py", "--headless", "--frames", "2", "--out", tmp_path / "a.png")
    assert result.returncode == 0, result.stderr
    pixels = load_image(tmp_path / "a.png").astype(int)
    assert pixels[130, 610, :3].min() > 200  # the moon
    assert (pixels[..., 1] > pixels[..., [0, 2]].max(axis=2)).sum() > 500  # only fireflies are green
