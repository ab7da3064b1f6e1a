"""As `batched`, but with one quad that the GPU repeats: a record for each sprite instead of four.

Needs instancing: OpenGL 3.3 or ES 3.0, or the extensions that `Capabilities` lists.
"""

from functools import cached_property

from pvz.backends.batched import Batched
from pvz.backends.gl.device import Buffer
from pvz.backends.gl.surface import GLSurface
from pvz.backends.sprites.streams import InstanceStream, Stream, unit_quad
from pvz.core import Unsupported


class Instanced(Batched):
    name = "instanced"

    def check(self, surface: GLSurface) -> None:
        found = surface.device.capabilities
        if found.instancing_suffix is None:
            raise Unsupported(f"instancing needs {found.instancing_needs}; found {found.version_text}")

    def new_stream(self, static: bool) -> Stream:
        return InstanceStream(self.state, self._corners, static)

    @cached_property
    def _corners(self) -> Buffer:
        return unit_quad(self.state)
