"""The baseline through a state cache: still a draw for each sprite, but no redundant call.

Needs OpenGL ES 2.0 or OpenGL 2.1.
"""

from pvz.backends.gl.state_cache import StateCache
from pvz.backends.naive import Naive


class Cached(Naive):
    name = "cached"
    state_class = StateCache
