"""The baseline through a state cache: still an upload and a draw for each sprite, but no redundant call.

Needs OpenGL ES 2.0 or OpenGL 2.1.
"""

from itertools import groupby

from pvz.backends.gl.state_cache import StateCache
from pvz.backends.naive import Naive, Sprites
from pvz.backends.sprites.painter import Destination


class Cached(Naive):
    name = "cached"
    state_class = StateCache

    def draw_sprites(self, sprites: Sprites, start: int, stop: int, destination: Destination) -> None:
        """In Python, asking the cache costs as much as a cheap GL call, so ask only after a change."""
        state, device, buffer = self.state, self.state.device, self.stream.buffer
        for (material, clip), group in groupby(
            zip(sprites.materials[start:stop], sprites.clips[start:stop], strict=True)
        ):
            program, end = self.set_state(material, clip, destination), start + len(list(group))
            state.bind_buffer(buffer)
            samples, bound = "pvz_page0" in program.uniforms, None
            for vertices, texture in zip(
                sprites.vertices[start:end], sprites.textures[start:end], strict=True
            ):
                if samples and texture is not bound:
                    state.uniform(program, "pvz_page0", state.texture(bound := texture))
                device.fill_buffer(buffer, vertices)
                device.draw(0, 1)
            start = end
