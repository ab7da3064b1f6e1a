"""The `map` scene: the platformer's tile layers, repeated, under a camera that never stops.

arcade and pyglet keep every tile in one batch and move their view. The others are called for the tiles
near the screen, from lists that are made in advance.
"""

import json
import math
import tempfile
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import engines
import numpy as np
from engines import HEIGHT, WIDTH
from variations import Group, Work

from pvz.core import Camera, RenderQueue, TileMap, load_grid, open_renderer

ASSETS = Path(__file__).parents[2] / "examples/platformer/assets"
TILE, BLOCK, REPEATS, FLIP = 16, 64, (5, 1), 2**31


@cache
def layers():
    grids = []
    for layer in ElementTree.parse(ASSETS / "level.tmx").iter("layer"):
        gids = np.array(layer.findtext("data").replace(",", " ").split(), np.int64)
        grids.append(np.tile(gids.reshape(-1, int(layer.get("width"))), REPEATS))
    return np.array(grids)


def write_map(path, grids):
    """Its tiles stand still, since the peers would each animate them in another way."""
    tileset = {"firstgid": 1, "image": str(ASSETS / "tiles.png"), "tilewidth": TILE, "tileheight": TILE}
    size = {"width": grids.shape[2], "height": grids.shape[1]}
    listed = [{"type": "tilelayer", "data": grid.ravel().tolist(), **size} for grid in grids]
    content = {"tilewidth": TILE, "tileheight": TILE, "tilesets": [tileset], "layers": listed, **size}
    path.write_text(json.dumps(content))
    return path


def corner(frame):
    """The point of the map at the top left of the screen: up to 4 pixels further in each frame."""
    return round(320 - 320 * math.cos(frame / 80)), round(256 - 256 * math.cos(frame / 130))


def work():
    cells = load_grid(ASSETS / "tiles.png", (TILE, TILE))
    _, rows, columns = where = layers().nonzero()
    used, pictures = np.unique(layers()[where], return_inverse=True)
    flipped = [np.ascontiguousarray(cells[gid % FLIP - 1][:, :: -1 if gid & FLIP else 1]) for gid in used]
    centres = (np.c_[columns, rows] + 0.5).astype(np.float32) * TILE
    return Work(flipped, [Group(pictures, lambda frame: (centres, None), 1, True, None)], None, ())


class Pvz(engines.Pvz):
    def __init__(self, work):
        self.renderer = open_renderer((WIDTH, HEIGHT), vsync=False, backend=self.backend, strict=True)
        with tempfile.TemporaryDirectory() as folder:
            self.map = TileMap(self.renderer.images, write_map(Path(folder, "map.json"), layers()))
        self.queue, self.camera = RenderQueue(), Camera(self.renderer.size)

    def draw(self, frame):
        self.renderer.events()
        self.queue.clear()
        x, y = corner(frame)
        self.camera.position = x + WIDTH / 2, y + HEIGHT / 2
        self.map.draw(self.queue, self.camera)
        self.renderer.draw(self.queue)


class Software(Pvz):
    backend = "software"


class Viewed:
    def draw(self, frame):
        from pyglet.math import Mat4, Vec3

        x, y = corner(frame)
        self.window.view = Mat4.from_translation(Vec3(-x, y, 0))
        super().draw(frame)


class Arcade(Viewed, engines.Arcade):
    pass


class Pyglet(Viewed, engines.Pyglet):
    pass


class Nearby:
    def gather(self, work, sources):
        """For each block that the screen's corner may be in, the tiles that can then show."""
        [group] = work.groups
        corners, self.blocks = (group.pose(0)[0] - TILE / 2).astype(int), {}
        for block in np.ndindex(*np.array(layers().shape[:0:-1]) * TILE // BLOCK):
            low = np.multiply(block, BLOCK)
            near = ((corners >= low) & (corners < low + BLOCK + (WIDTH, HEIGHT))).all(1)
            self.blocks[block] = (
                [sources[picture] for picture in group.pictures[near].tolist()],
                corners[near],
            )

    def nearby(self, frame):
        x, y = corner(frame)
        sources, corners = self.blocks[x // BLOCK, y // BLOCK]
        return sources, corners - (x, y)

    def plan(self, work, sources, boxes):
        self.gather(work, sources)


class Raylib(Nearby, engines.Raylib):
    def calls(self, frame):
        sources, corners = self.nearby(frame)
        return [(sources, self.structures("Vector2", corners), None, None)]


class Sdl(Nearby, engines.Sdl):
    def calls(self, frame):
        sources, corners = self.nearby(frame)
        return [(sources, np.c_[corners, np.full_like(corners, TILE)].tolist(), None)]


class Blits(Nearby, engines.Blits):
    def __init__(self, work):
        super().__init__(work)
        self.gather(work, self.surfaces[:, 0].tolist())

    def draw(self, frame):
        self.pygame.event.pump()
        self.screen.fill(0)
        surfaces, corners = self.nearby(frame)
        self.screen.fblits(zip(surfaces, corners.tolist(), strict=True))


ENGINES = engines.ENGINES | {"pvz": Pvz, "software": Software, "SDL": Sdl, "raylib": Raylib}
ENGINES |= {"arcade": Arcade, "pyglet": Pyglet, "blits": Blits}
