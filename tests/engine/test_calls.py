"""What reaches the driver, as apitrace sees it, and the shaders as a strict compiler sees them."""

import itertools
import json
import re
import subprocess
import sys
from collections import defaultdict

import pytest

from pvz.backends.gl.programs import Level, Variant, source
from pvz.core import open_renderer
from support.pictures import BACKENDS, queue_of, solid
from support.systems import needs_linux, skip_unless_linux


@pytest.fixture(scope="module", params=BACKENDS)
def traced(request, tmp_path_factory):
    """The reported stats of the last frame of `lawn`, and every frame's calls as (name, arguments)."""
    skip_unless_linux("apitrace")
    trace = tmp_path_factory.mktemp("trace") / "calls.trace"
    render = [
        sys.executable,
        "-m",
        "pvz",
        "render",
        "lawn",
        "--json",
        "--gl",
        "es2",
        "--backend",
        request.param,
    ]
    frames = "2" if request.param in ("naive", "cached") else "6"
    command = ["env", "PYOPENGL_ERROR_CHECKING=0", "apitrace", "trace", "--api", "egl", "-o", trace, *render]
    stats = json.loads(subprocess.run([*command, "--frames", frames], capture_output=True, check=True).stdout)
    dump = subprocess.check_output(
        ["apitrace", "dump", "-v", "--color=never", "--multiline=false", trace], text=True
    )
    calls = [
        re.findall(r"^\d+ (gl\w+)\((.*)\)(?! // fake)$", part, re.M) for part in dump.split("eglSwapBuffers")
    ]
    return stats, calls[:-1]


def test_our_counts_are_the_drivers(traced):
    stats, frames = traced
    names = [name for name, _ in frames[-1]]
    assert stats["driver_calls"] == len(names)
    assert stats["draw_calls"] == sum(name.startswith("glDraw") for name in names)
    assert stats["texture_binds"] == names.count("glBindTexture")
    assert not any("TexImage" in name or "TexSubImage" in name for name in names)
    if stats["backend"] in ("batched", "instanced"):
        assert sum(name in ("glBufferData", "glBufferSubData") for name in names) == 1
        assert ("glDrawElementsInstanced" in names) == (stats["backend"] == "instanced")


def redundant_calls(frames):
    """Replay the calls on a model of GL's state, and list those of the last frame that change nothing."""
    state, redundant = defaultdict(lambda: None), []
    for name, arguments in itertools.chain(*frames[:-1], [("last frame", "")], frames[-1]):
        first, _, rest = arguments.partition(", ")
        unit = state["glActiveTexture"]
        key, value = {
            "glEnable": (first, True),
            "glDisable": (first, False),
            "glEnableVertexAttribArray": (first, True),
            "glDisableVertexAttribArray": (first, False),
            "glBindBuffer": (first, rest),
            "glBindTexture": (unit, rest),
            "glTexParameteri": ((state[unit], rest.partition(", ")[0]), rest),
            "glVertexAttribPointer": ((name, first), (rest, state["target = GL_ARRAY_BUFFER"])),
            "glVertexAttribDivisor": ((name, first), rest),
        }.get(name, ((state["glUseProgram"], first), rest) if "glUniform" in name else (name, arguments))
        if name == "last frame":
            redundant.clear()
        elif state[key] == value and not re.match(r"gl(Draw|Clear$|Buffer)", name):
            redundant.append(name)
        state[key] = value
    return redundant


def test_only_naive_makes_redundant_calls(traced):
    stats, frames = traced
    redundant = redundant_calls(frames)
    assert len(redundant) > 10 * stats["sprites"] if stats["backend"] == "naive" else redundant == []


def test_the_least_recently_used_texture_unit_is_evicted():
    with open_renderer((8, 8), backend="cached", gl="es2", headless=True) as renderer:
        units = renderer._gl.device.capabilities.texture_units
        favourite, *others = (renderer.images.add(solid((shade, 0, 0), 2)) for shade in range(2 * units + 1))
        queue = queue_of(
            {"image": image, "position": (4, 4)} for other in others for image in (favourite, other)
        )
        renderer.draw(queue)
        assert renderer.draw(queue).texture_binds == len(others)


@pytest.mark.parametrize("glsl", ["100", "120", "330"])
@needs_linux("glslangValidator")
def test_every_shader_variant_is_strictly_valid(glsl, tmp_path):
    choices = itertools.product(Level, (False, True), (1, 4), ("RGBA", "ETC1"))
    for variant in [*itertools.starmap(Variant, choices), Variant(Level.CLIPPED, pages=8, format="ETC2")]:
        for stage in ("vertex", "fragment"):
            name = "-".join(map(str, variant[:4]))
            (tmp_path / f"{name}.{stage[:4]}").write_text(
                source(variant, stage, glsl, coarse=variant.pages > 1)[0]
            )
    done = subprocess.run(
        ["glslangValidator", *tmp_path.iterdir()], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout
