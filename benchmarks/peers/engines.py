"""Each engine in its fastest idiomatic form: one atlas, and no work for sprites that stand still.

An engine opens a window for some `Work`. `draw` takes new positions in and draws, `present` swaps
and waits for the driver, and `read` gives the picture.
"""

import ctypes
import ctypes.util
import io
import math
from functools import cache
from itertools import chain

import numpy as np
from PIL import Image
from variations import CALLS

from pvz.game import SCREEN

WIDTH, HEIGHT = SCREEN


@cache
def gl():
    return ctypes.CDLL(ctypes.util.find_library("GL"))


def read_back_buffer():
    pixels = np.zeros((HEIGHT, WIDTH, 4), np.uint8)
    gl().glReadPixels(0, 0, WIDTH, HEIGHT, 0x1908, 0x1401, ctypes.c_void_p(pixels.ctypes.data))
    return pixels[::-1]


def one_atlas(pictures):
    """The pictures in rows on one image, and each one's (x, y, width, height)."""
    boxes, x, y, bottom = [], 2, 2, 0
    for picture in pictures:
        height, width = picture.shape[:2]
        if x + width + 2 > 1024:
            x, y = 2, bottom + 4
        boxes.append((x, y, width, height))
        x, bottom = x + width + 4, max(bottom, y + height)
    atlas = np.zeros((2 ** math.ceil(math.log2(bottom + 2)), 1024, 4), np.uint8)
    for picture, (x, y, width, height) in zip(pictures, boxes, strict=True):
        atlas[y - 1 : y + height + 1, x - 1 : x + width + 1] = np.pad(
            picture, ((1, 1), (1, 1), (0, 0)), "edge"
        )
    return atlas, boxes


def turns(group):
    return group.pose(0)[1] is not None


def as_array(points):
    if isinstance(points, list):  # in half the time that np.array takes
        return np.fromiter(chain.from_iterable(points), np.float32, 2 * len(points)).reshape(-1, 2)
    return points


def as_list(numbers):
    return numbers.tolist() if isinstance(numbers, np.ndarray) else numbers


class Pvz:
    """Given the work as it is written: it sorts and tints in every frame."""

    backend = "auto"

    def __init__(self, work):
        from pvz.core import RenderQueue, open_renderer

        self.renderer = open_renderer(SCREEN, vsync=False, backend=self.backend, strict=True)
        self.queue, self.groups = RenderQueue(), []
        ids = np.array([self.renderer.images.add(picture) for picture in work.pictures])
        for group in work.groups:
            count, each = len(group.pictures), {"images": ids[group.pictures]}
            if "layers" in work.traits:
                each["layer"] = np.full(count, group.layer)
            if group.z is not None:
                each["z"] = group.z
            if work.tints is not None:
                each["color"] = work.tints[group.pictures]
            if "lists" in work.traits:
                each = {name: values.tolist() for name, values in each.items()}
            calls = CALLS if "calls" in work.traits and count > 500 else 1
            self.groups.append((group, each, calls, "count" not in work.traits and calls == 1))

    def draw(self, frame):
        self.renderer.events()
        self.queue.clear()
        for group, each, calls, whole in self.groups:
            positions, degrees = group.pose(frame)
            each = {"positions": positions, **each}
            if degrees is not None:
                each["rotation"] = degrees
            shared = {} if "layer" in each else {"layer": group.layer}
            if whole:
                self.queue.sprites(**each, **shared)
                continue
            for call in range(calls):
                part = slice(len(positions) * call // calls, len(positions) * (call + 1) // calls)
                self.queue.sprites(**{name: values[part] for name, values in each.items()}, **shared)
        self.renderer.draw(self.queue)

    def present(self):
        self.renderer.present()
        self.renderer.finish()

    def read(self):
        return self.renderer.read_pixels()


class Software(Pvz):
    backend = "software"


class Retained:
    """For engines with a sprite object for each sprite, and y up."""

    read = staticmethod(read_back_buffer)

    def populate(self, work, make_sprite):
        self.moving, self.shown = [], {}
        for order, group in enumerate(work.groups):
            sprites = [make_sprite(picture, order) for picture in group.pictures.tolist()]
            self.move(group, sprites, 0)
            if not group.still:
                self.moving.append((group, sprites))

    def move(self, group, sprites, frame):
        positions, degrees = group.pose(frame)
        positions = as_array(positions)
        count, before = len(positions), self.shown.get(id(group), len(sprites))
        for sprite in sprites[min(count, before) : max(count, before)]:
            sprite.visible = count > before
        self.shown[id(group)] = count
        xs, ys = positions[:, 0].tolist(), (HEIGHT - positions[:, 1]).tolist()
        self.place(sprites, xs, ys, as_list(degrees))

    def draw(self, frame):
        self.window.dispatch_events()
        for group, sprites in self.moving:
            self.move(group, sprites, frame)
        self.window.clear()
        self.batch.draw()

    def present(self):
        self.window.flip()
        gl().glFinish()


class Arcade(Retained):
    def __init__(self, work):
        import arcade

        self.window = arcade.Window(WIDTH, HEIGHT, vsync=False, antialiasing=False)
        self.batch = arcade.SpriteList()
        no_hit_box = arcade.hitbox.algo_bounding_box
        textures = [arcade.Texture(Image.fromarray(p), hit_box_algorithm=no_hit_box) for p in work.pictures]
        turning = [turns(group) for group in work.groups]

        def make_sprite(picture, order):
            self.batch.append((arcade.Sprite if turning[order] else arcade.BasicSprite)(textures[picture]))
            return self.batch[-1]

        self.populate(work, make_sprite)
        # arcade samples from texel centres, which enlarges each image by a pixel; this undoes that.
        program = type(self.batch.data.program)
        set_uniform = program.set_uniform_safe
        program.set_uniform_safe = lambda own, name, value: set_uniform(
            own, name, 0.0 if name == "uv_offset_bias" else value
        )

    def place(self, sprites, xs, ys, degrees):
        for sprite, position in zip(sprites, zip(xs, ys, strict=True), strict=False):
            sprite.position = position
        for sprite, angle in zip(sprites, degrees or (), strict=False):
            sprite.angle = angle


class Pyglet(Retained):
    def __init__(self, work):
        import pyglet

        pyglet.options.debug_gl = False
        self.window = pyglet.window.Window(WIDTH, HEIGHT, vsync=False)
        self.batch = pyglet.graphics.Batch()
        atlas, boxes = one_atlas(work.pictures)
        texture = pyglet.image.ImageData(*atlas.shape[1::-1], "RGBA", atlas[::-1].tobytes()).get_texture()
        regions = [
            texture.get_region(x, len(atlas) - y - height, width, height) for x, y, width, height in boxes
        ]
        for region in regions:
            region.anchor_x, region.anchor_y = region.width / 2, region.height / 2
        self.sprites = []

        def make_sprite(picture, order):
            self.sprites.append(pyglet.sprite.Sprite(regions[picture], batch=self.batch, subpixel=True))
            return self.sprites[-1]

        self.populate(work, make_sprite)

    def place(self, sprites, xs, ys, degrees):
        for sprite, x, y in zip(sprites, xs, ys, strict=False):
            sprite.position = x, y, 0
        for sprite, angle in zip(sprites, degrees or (), strict=False):
            sprite.rotation = angle


class Immediate:
    """For engines that are called for each sprite in each frame. A still group's arguments are kept."""

    def plan(self, work, sources, boxes):
        self.groups = []
        for group in work.groups:
            sizes = np.array(boxes, np.float32)[group.pictures, 2:]
            own = [sources[picture] for picture in group.pictures.tolist()]
            self.groups.append((group, own, sizes, self.arguments(group, sizes, 0) if group.still else None))

    def calls(self, frame):
        for group, sources, sizes, kept in self.groups:
            yield sources, *(kept or self.arguments(group, sizes, frame))


class Raylib(Immediate):
    """The C-style binding, with its structures laid over numpy's memory."""

    def __init__(self, work):
        import raylib

        self.rl, self.ffi = raylib, raylib.ffi
        raylib.SetTraceLogLevel(raylib.LOG_ERROR)
        raylib.InitWindow(WIDTH, HEIGHT, b"raylib")
        atlas, boxes = one_atlas(work.pictures)
        png = io.BytesIO()
        Image.fromarray(atlas).save(png, "PNG")
        self.texture = raylib.LoadTextureFromImage(
            raylib.LoadImageFromMemory(b".png", png.getvalue(), png.tell())
        )
        raylib.SetTextureFilter(self.texture, raylib.TEXTURE_FILTER_BILINEAR)
        self.white = self.ffi.new("Color *", (255,) * 4)
        self.sources = self.structures("Rectangle", boxes)  # its items do not keep it alive
        self.plan(work, self.sources, boxes)

    def structures(self, name, rows):
        return self.ffi.from_buffer(f"{name}[]", np.ascontiguousarray(rows, np.float32))

    def arguments(self, group, sizes, frame):
        positions, degrees = group.pose(frame)
        positions, sizes = as_array(positions), sizes[: len(positions)]
        if degrees is None:
            return self.structures("Vector2", positions - sizes / 2), None, None
        places = self.structures("Rectangle", np.hstack([positions, sizes]))
        return places, self.structures("Vector2", sizes / 2), as_list(degrees)

    def draw(self, frame):
        rl, texture, white = self.rl, self.texture, self.white[0]
        upright, turned = rl.DrawTextureRec, rl.DrawTexturePro
        rl.BeginDrawing()
        rl.ClearBackground(rl.BLACK)
        for sources, places, origins, degrees in self.calls(frame):
            if degrees is None:
                for source, place in zip(sources, places, strict=False):
                    upright(texture, source, place, white)
            else:
                for source, place, origin, angle in zip(sources, places, origins, degrees, strict=False):
                    turned(texture, source, place, origin, angle, white)

    def present(self):
        self.rl.EndDrawing()
        gl().glFinish()

    def read(self):
        self.rl.rlDrawRenderBatchActive()
        return read_back_buffer()


class Sdl(Immediate):
    """SDL's OpenGL renderer, through pygame-ce."""

    def __init__(self, work):
        import os

        os.environ.update(SDL_RENDER_DRIVER="opengl", SDL_RENDER_BATCHING="1", SDL_RENDER_SCALE_QUALITY="1")
        import pygame
        from pygame._sdl2 import video

        pygame.display.init()
        self.pygame, self.window = pygame, pygame.Window("SDL", SCREEN)
        self.renderer = video.Renderer(self.window, accelerated=1, vsync=False)
        self.renderer.draw_color = (0, 0, 0, 255)
        atlas, boxes = one_atlas(work.pictures)
        surface = pygame.image.frombytes(atlas.tobytes(), atlas.shape[1::-1], "RGBA")
        self.texture = video.Texture.from_surface(self.renderer, surface)
        self.listed = {}
        self.plan(work, [pygame.Rect(box) for box in boxes], boxes)

    def arguments(self, group, sizes, frame):
        positions, degrees = group.pose(frame)
        if isinstance(positions, list):
            if id(group) not in self.listed:
                self.listed[id(group)] = np.hstack([sizes / 2, sizes]).tolist()
            boxes = zip(positions, self.listed[id(group)], strict=False)
            places = [(x - left, y - up, width, height) for (x, y), (left, up, width, height) in boxes]
        else:
            sizes = sizes[: len(positions)]
            places = np.hstack([positions - sizes / 2, sizes]).tolist()
        if group.still:
            places = [self.pygame.FRect(place) for place in places]
        return places, as_list(degrees)

    def draw(self, frame):
        self.pygame.event.pump()
        self.renderer.clear()
        draw = self.texture.draw
        for sources, places, degrees in self.calls(frame):
            if degrees is None:
                for source, place in zip(sources, places, strict=False):
                    draw(source, place)
            else:
                for source, place, angle in zip(sources, places, degrees, strict=False):
                    draw(source, place, angle)

    def present(self):
        self.renderer.present()
        gl().glFinish()

    def read(self):
        return self.pygame.surfarray.array3d(self.renderer.to_surface()).swapaxes(0, 1)


class Floor(Sdl):
    """What no engine can avoid: the scene's own arithmetic, events, a clear and the swap."""

    def calls(self, frame):
        for group, *_ in self.groups:
            group.pose(frame)
        return ()


class Blits:
    """pygame-ce in software: whole pixels, no filter, and turns looked up to the nearest 5 degrees."""

    def __init__(self, work):
        import os

        os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
        import pygame

        self.pygame, self.screen, self.groups = pygame, pygame.display.set_mode(SCREEN), work.groups
        steps = 72 if any(map(turns, work.groups)) else 1
        self.surfaces = np.empty((len(work.pictures), steps), object)
        for index, picture in enumerate(work.pictures):
            surface = pygame.image.frombytes(picture.tobytes(), picture.shape[1::-1], "RGBA").convert_alpha()
            opaque = picture[..., 3].min() == 255
            turned = [] if opaque else [pygame.transform.rotate(surface, -5 * step) for step in range(steps)]
            self.surfaces[index] = turned or [surface.convert()] * steps
        self.halves = np.array([[surface.get_size() for surface in row] for row in self.surfaces]) / 2
        self.kept = [self.blits(group, 0) if group.still else None for group in self.groups]

    def blits(self, group, frame):
        positions, degrees = group.pose(frame)
        steps = 0 if degrees is None else np.round(np.divide(degrees, 5)).astype(int) % self.surfaces.shape[1]
        which = group.pictures[: len(positions)], steps
        corners = np.round(as_array(positions) - self.halves[which]).astype(int).tolist()
        return list(zip(self.surfaces[which].tolist(), corners, strict=True))

    def draw(self, frame):
        self.pygame.event.pump()
        self.screen.fill(0)
        for group, kept in zip(self.groups, self.kept, strict=True):
            self.screen.fblits(kept or self.blits(group, frame))

    def present(self):
        self.pygame.display.flip()

    def read(self):
        return self.pygame.surfarray.array3d(self.screen).swapaxes(0, 1)


OURS = {"pvz": Pvz, "software": Software}
GL_PEERS = {"SDL": Sdl, "raylib": Raylib, "arcade": Arcade, "pyglet": Pyglet}
ENGINES = OURS | GL_PEERS | {"blits": Blits, "floor": Floor}
