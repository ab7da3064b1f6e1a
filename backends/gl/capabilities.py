"""What a context offers, judged by its version and extension strings.

Never by function pointers: Mesa resolves `glVertexAttribDivisorEXT` on ES 2 and then ignores it.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from pvz.backends.gl.costs import GPU, NULL, SMALL_GPU, SOFTWARE, GLCosts

_SOFTWARE = "llvmpipe|softpipe|SwiftShader|Microsoft Basic Render|GDI Generic|Apple Software Renderer"
_SMALL_GPUS = "Mali|Adreno|PowerVR|VideoCore|V3D|VC4|Vivante"


@dataclass(frozen=True)
class Capabilities:
    vendor: str
    renderer: str
    version_text: str
    extensions: frozenset[str]
    max_texture_size: int
    texture_units: int
    vertex_attributes: int
    subpixel_bits: int = 8

    @property
    def coarse(self) -> bool:
        """Whether the driver rounds corners so far that pixels change. GL allows a grid of 1/16 pixel."""
        return self.subpixel_bits < 8

    @property
    def es(self) -> bool:
        return self.version_text.startswith("OpenGL ES")

    @property
    def software(self) -> bool:
        """Whether the driver draws with the processor."""
        return re.search(_SOFTWARE, self.renderer) is not None

    @property
    def null(self) -> bool:
        """Whether this is Mesa's driver that accepts every call and draws nothing."""
        return self.renderer == "NOOP"

    @cached_property
    def costs(self) -> GLCosts:
        if self.null:
            return NULL
        if self.software:
            return SOFTWARE
        return SMALL_GPU if re.search(_SMALL_GPUS, self.renderer) else GPU

    @cached_property
    def partial_uploads(self) -> bool:
        """Mesa 22's null driver crashes on glBufferSubData into a buffer that a queued draw uses."""
        return not self.null

    @cached_property
    def version(self) -> tuple[int, int]:
        found = re.search(r"(\d+)\.(\d+)", self.version_text)
        return (int(found[1]), int(found[2])) if found else (0, 0)

    @property
    def instancing_suffix(self) -> str | None:
        """The suffix of the instancing functions; None if there are none."""
        if self.version >= ((3, 0) if self.es else (3, 3)):
            return ""
        if self.es:
            offered = (name for name in ("EXT", "ANGLE") if f"GL_{name}_instanced_arrays" in self.extensions)
            return next(offered, None)
        return "ARB" if {"GL_ARB_instanced_arrays", "GL_ARB_draw_instanced"} <= self.extensions else None

    @property
    def instancing_needs(self) -> str:
        if self.es:
            return "OpenGL ES 3.0, GL_EXT_instanced_arrays or GL_ANGLE_instanced_arrays"
        return "OpenGL 3.3, or GL_ARB_instanced_arrays with GL_ARB_draw_instanced"

    @property
    def framebuffers(self) -> bool:
        return self.es or self.version >= (3, 0) or "GL_ARB_framebuffer_object" in self.extensions

    @property
    def compression(self) -> str | None:
        if self.version >= ((3, 0) if self.es else (4, 3)) or "GL_ARB_ES3_compatibility" in self.extensions:
            return "ETC2"
        return "ETC1" if "GL_OES_compressed_ETC1_RGB8_texture" in self.extensions else None
