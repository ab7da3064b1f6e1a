"""The baseline through a state cache: still a draw for each sprite, but one upload and no redundant call.

Needs OpenGL ES 2.0 or OpenGL 2.1.
"""

from itertools import groupby

from pvz.backends.gl.state import MAX_QUADS
from pvz.backends.gl.state_cache import StateCache
from pvz.backends.naive import Naive, Sprites
from pvz.backends.sprites.painter import Destination


class Cached(Naive):
    name = "cached"
    state_class = StateCache

    def draw_sprites(self, sprites: Sprites, destination: Destination) -> None:
        for start in range(0, len(sprites.vertices), MAX_QUADS):
            self._draw_from_one_buffer(sprites.between(start, start + MAX_QUADS), destination)

    def _draw_from_one_buffer(self, sprites: Sprites, destination: Destination) -> None:
        """In Python, asking the cache costs as much as a cheap GL call, so ask only after a change."""
        state, draw, start = self.state, self.state.device.draw, 0
        state.fill_buffer(self.stream.buffer, sprites.vertices)
        for mode, alike in groupby(sprites.modes):
            program, stop = self.set_state(mode, destination), start + len(list(alike))
            samples, bound = "pvz_page0" in program.uniforms, None
            for quad, texture in enumerate(sprites.textures[start:stop], start):
                if samples and texture is not bound:
                    state.uniform(program, "pvz_page0", state.texture(bound := texture))
                draw(quad, 1)
            start = stop
