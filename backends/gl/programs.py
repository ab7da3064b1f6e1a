"""Builds variants of the one sprite shader, with or without a material's code, as draws need them."""

import re
from enum import IntEnum
from importlib.resources import files
from typing import NamedTuple

from pvz.backends.gl.device import CompileError, Program
from pvz.backends.gl.state import GLState
from pvz.core.errors import PvzError, Unsupported, unknown_name
from pvz.core.materials import MaterialState, Source

MAX_PAGES = 8
_CUSTOM = "// CUSTOM\n"

_PREAMBLES = {
    "100": {"vertex": "#version 100\n", "fragment": "#version 100\n#define pvz_output gl_FragColor\n"},
    "120": {"vertex": "#version 120\n", "fragment": "#version 120\n#define pvz_output gl_FragColor\n"},
    "330": {
        "vertex": "#version 330 core\n#define attribute in\n#define varying out\n",
        "fragment": (
            "#version 330 core\n#define varying in\n#define texture2D texture\nout vec4 pvz_output;\n"
        ),
    },
}
_NO_PRECISIONS = "#define lowp\n#define mediump\n#define highp\n"  # GLSL 1.20 does not know the words

# Location 0 must be fed for each vertex on some drivers. A material needs no UV rectangle.
LOCATIONS = {
    "pvz_position_uv": 0,
    "pvz_corner": 0,
    "pvz_origin_across": 1,
    "pvz_down": 2,
    "pvz_uv_rectangle": 3,
    "pvz_region_in": 3,
    "pvz_tint_in": 4,
    "pvz_effects_in": 5,
    "pvz_clip": 6,
    "pvz_limits_in": 7,
}


class Level(IntEnum):
    """How much a shader can do; each includes those before it. The values are depths of `Paint.table`."""

    PLAIN = 2
    TINTED = 4
    EFFECTS = 5
    CLIPPED = 7
    MATERIAL = 11


class Variant(NamedTuple):
    level: Level
    whole_quads: bool = False  # as instances have them
    pages: int = 1
    format: str = "RGBA"
    vertex: Source | None = None
    fragment: Source | None = None
    viewed: bool = False  # through a camera


def source(variant: Variant, stage: str, glsl: str, coarse: bool = False) -> tuple[str, int]:
    """A stage's whole text, and how many of its lines come before the material's."""
    custom = variant.vertex if stage == "vertex" else variant.fragment
    switches = {level.name: level <= variant.level for level in Level} | {
        "WHOLE_QUADS": variant.whole_quads,
        "VIEWED": variant.viewed,
        "SNAPPED": coarse and variant.whole_quads and variant.vertex is None,
        "COMPRESSED": variant.format != "RGBA",
        "SPLIT_ALPHA": variant.format == "ETC1",
        f"CUSTOM_{stage.upper()}": custom is not None,
    }
    head = _PREAMBLES[glsl][stage] + (_NO_PRECISIONS if glsl == "120" else "")
    head += f"#define PAGES {variant.pages}\n"
    head += "".join(f"#define {name}\n" for name, on in switches.items() if on)
    before, after = files("pvz.shaders").joinpath(f"sprite.{stage[:4]}").read_text().split(_CUSTOM)
    return head + before + (custom.text if custom else "") + "\n" + after, (head + before).count("\n")


class Programs:
    def __init__(self, state: GLState) -> None:
        self._state = state
        self._built: dict[Variant, Program] = {}

    def get(self, variant: Variant) -> Program:
        if variant not in self._built:
            self._built[variant] = self._build(variant)
        return self._built[variant]

    def set_uniforms(self, program: Program, material: MaterialState) -> None:
        """Set the material's uniforms, and zero those that it leaves out: another may have set them."""
        given = dict(material.uniforms)
        if not given.keys() <= program.uniforms.keys():
            _check_declared(given.keys() - program.uniforms.keys(), material)
        if "pvz_origin" in program.uniforms:
            self._state.uniform(program, "pvz_origin", (material.origin.real, material.origin.imag))
        for name in program.uniforms:
            if name.startswith("pvz_"):
                continue
            width = self._state.device.uniform_width(program, name)
            if width is None or "[" in name:
                raise PvzError(f"uniform {name!r} must be declared as a float, vec2, vec3 or vec4")
            value = given.get(name, (0.0,) * width)
            if len(value) != width:
                raise PvzError(f"uniform {name!r} takes {width} numbers, not {len(value)}")
            self._state.uniform(program, name, value)

    def _build(self, variant: Variant) -> Program:
        device = self._state.device
        texts = {
            stage: source(variant, stage, device.glsl, device.capabilities.coarse)
            for stage in ("vertex", "fragment")
        }
        try:
            return self._state.own(device.create_program(texts["vertex"][0], texts["fragment"][0], LOCATIONS))
        except CompileError as error:
            if not (variant.vertex or variant.fragment):
                raise Unsupported(f"the driver rejected the sprite shader: {error.log.strip()}") from None
            raise PvzError(_located(error, variant, texts)) from None


def _check_declared(names: set[str], material: MaterialState) -> None:
    """A driver drops uniforms that have no effect, so only the source can tell those from misspelt ones."""
    text = "\n".join(part.text for part in (material.vertex, material.fragment) if part)
    declared = set(re.findall(r"(\w+)\s*[,;]", " ".join(re.findall(r"\buniform\b[^;]*;", text))))
    if unknown := names - declared:
        raise PvzError(unknown_name("uniform", min(unknown), declared))


def _located(error: CompileError, variant: Variant, texts: dict[str, tuple[str, int]]) -> str:
    """The driver's log, with the material's file and line in place of the joined text's."""
    custom = {"vertex": variant.vertex, "fragment": variant.fragment}.get(error.stage)
    if custom is None:
        names = " and ".join(part.file for part in (variant.vertex, variant.fragment) if part)
        return f"{names}: {error.log.strip()}"
    skipped, lines = texts[error.stage][1], custom.text.count("\n") + 1
    needs = "vec4 shade(vec2 uv)" if error.stage == "fragment" else "vec2 place(vec2 position, vec2 uv)"

    def place(found: re.Match[str]) -> str:
        line = int(found["colon"] or found["bracket"]) - skipped
        return f"{custom.file}:{line}" if line <= lines else f"{custom.file} (which must define `{needs}`)"

    # Mesa writes "0:12(3)", NVIDIA "0(12)", and ANGLE, AMD and Apple "ERROR: 0:12".
    pattern = r"^(?:[A-Z]+: )?\d+(?::(?P<colon>\d+)(?:\(\d+\))?|\((?P<bracket>\d+)\) ?)"
    located, count = re.subn(pattern, place, error.log.strip(" \n\0"), flags=re.MULTILINE)
    return located if count else f"{custom.file}: {located}"
