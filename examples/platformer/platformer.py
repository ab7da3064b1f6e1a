"""Last Light: carry your lantern to the beacon. Arrows or A and D run, and Space jumps.

A gamepad works too. On a touch screen, the left half runs and the right half jumps.
"""

import math
import random
from pathlib import Path

from pvz.core import (
    Animations,
    Art,
    Blend,
    Camera,
    KeyEvent,
    Layer,
    Program,
    RenderQueue,
    Shapes,
    Text,
    TileMap,
    load_image,
    load_sound,
    open_mixer,
    run,
)

ASSETS = Path(__file__).with_name("assets")
SIZE, MOON = (320, 180), (57, 39)
STEP, TILE = 1 / 60, 16
SPEED, GRAVITY, LEAP, FASTEST_FALL = 105, 900, 320, 330  # in units and seconds
HALF_WIDTH, HEIGHT = 4, 13  # of the hero, whose position is that of the feet
GRACE = 0.1  # seconds by which a jump may come before a landing, or after an edge
DUSK, FIRE, ICE = (0.5, 0.48, 0.72, 1), (1, 0.7, 0.3, 1), (0.3, 0.8, 1, 1)


class Hero:
    def __init__(self, ground, position):
        self.ground, (self.x, self.y) = ground, position
        self.across = self.down = 0
        self.facing, self.airborne = 1, 0

    def touches(self, *kinds, height=HEIGHT):
        corners = [(self.x + x, self.y - y) for x in (-HALF_WIDTH, HALF_WIDTH - 0.01) for y in (0.01, height)]
        return any(tile and tile.kind in kinds for tile in map(self.ground.tile_at, corners))

    def move(self, direction, rising):
        self.facing = math.copysign(1, direction or self.facing)
        self.across += (direction * SPEED - self.across) * 0.25
        self.x += self.across * STEP
        if self.touches("ground"):
            side = math.copysign(HALF_WIDTH, self.across)
            self.x, self.across = round((self.x + side) / TILE) * TILE - side, 0
        # Letting go of the button cuts a jump short.
        self.down = min(self.down + GRAVITY * STEP * (1 if rising or self.down > 0 else 2.5), FASTEST_FALL)
        before, self.y, self.airborne = self.y, self.y + self.down * STEP, self.airborne + STEP
        floor = self.y // TILE * TILE
        if before <= floor and self.touches("ground", "plank", height=0.01):
            self.y, self.down, self.airborne = floor, 0, 0
        elif self.touches("ground"):
            self.y, self.down = before, 0

    def pose(self):
        if self.airborne:
            return "jump" if self.down < 0 else "fall"
        return "run" if abs(self.across) > 20 else "idle"


class Platformer(Program):
    def __init__(self, renderer):
        self.renderer, images = renderer, renderer.images
        renderer.set_title("Last Light")
        self.map = TileMap(images, ASSETS / "level.tmx")
        self.poses = Animations(images, ASSETS / "hero.json", filter="nearest")
        self.glow = images.add(load_image(ASSETS / "glow.png"), filter="nearest")
        self.art = Art(images, renderer.scale)
        self.text, self.shapes = Text(self.art), Shapes(renderer)
        self.lights = renderer.canvas(SIZE, filter="nearest")
        self.camera = Camera(renderer, snap=True)
        self.camera.bounds = self.map.bounds
        self.mixer = open_mixer()
        self.mixer.music(load_sound(ASSETS / "dusk.ogg"), fade=2)
        self.sounds = {path.stem: load_sound(path) for path in ASSETS.glob("*.wav")}
        self.gems, self.torches = self.map.layer("gems"), self.map.layer("torches").objects
        self.all_gems = self.gems.objects
        self.places = {each.kind: each for each in self.map.objects}
        self.restart()

    def restart(self):
        self.gems.objects, self.checkpoint = self.all_gems, self.places["start"].position
        self.hero = Hero(self.map.layer("ground"), self.checkpoint)
        self.camera.position, self.sparks = self.checkpoint, []
        self.time, self.won_at, self.pressed_at, self.was_jumping = 0, None, -1, True

    def handle(self, event):
        if event == KeyEvent("escape", True):
            self.quit()

    def controls(self):
        """The way to run, from -1 to 1, and whether to jump."""
        held = self.renderer.held
        down = held.keys | held.pad()
        down |= {("left", "right", "space")[min(max(int(x // 80), 0), 2)] for x, _ in held.touches.values()}
        direction = bool(down & {"right", "d"}) - bool(down & {"left", "a"})
        return direction or held.axis("left_x"), bool(down & {"space", "up", "w", "south"})

    def step(self):
        self.time += STEP
        hero, (direction, jumping) = self.hero, self.controls()
        if jumping and not self.was_jumping:
            self.pressed_at = self.time
        self.was_jumping = jumping
        if self.won_at and self.pressed_at > self.won_at + 1:
            return self.restart()
        if self.time - self.pressed_at < GRACE and hero.airborne < GRACE:
            hero.down, hero.airborne, self.pressed_at = -LEAP, GRACE, -1
            self.mixer.play(self.sounds["jump"])
        hero.move(direction, jumping)
        hero.x = min(max(hero.x, HALF_WIDTH), self.map.bounds[2] - HALF_WIDTH)
        self.meet_things()
        x, y = self.camera.position
        self.camera.position = x + (self.hero.x + 16 - x) * 0.1, y + (self.hero.y - 24 - y) * 0.04
        self.camera.update(STEP)
        self.sparks = [spark for spark in self.sparks if self.time - spark[0] < 0.7]
        self.mixer.update()

    def meet_things(self):
        hero, beacon = self.hero, self.places["beacon"]
        heart = hero.x, hero.y - 7
        for gem in [gem for gem in self.gems.objects if math.dist(gem.centre, heart) < 13]:
            self.gems.objects = [other for other in self.gems.objects if other is not gem]
            self.burst(gem.centre, ICE, "gem")
        for torch in self.torches:
            if abs(torch.centre[0] - hero.x) < 8:
                self.checkpoint = torch.centre[0], torch.box[3]
        under = hero.ground.tile_at((hero.x, hero.y - 8))
        if under and under.kind in ("water", "deep", "spikes"):
            self.burst(heart, FIRE, "hurt")
            self.camera.shake(4, 0.3)
            self.hero = Hero(hero.ground, self.checkpoint)
        if self.won_at:
            self.burst((beacon.centre[0] + random.uniform(-10, 6), beacon.box[1] + 5), FIRE, count=3, lift=45)
        elif abs(beacon.centre[0] - hero.x) < 24:
            self.won_at = self.time
            self.burst(beacon.centre, FIRE, "win")

    def burst(self, position, color, sound=None, count=14, lift=0):
        for _ in range(count):
            velocity = random.gauss(0, 10 if lift else 25), random.gauss(-lift, 15 if lift else 25)
            self.sparks.append((self.time, position, velocity, color))
        if sound:
            self.mixer.play(self.sounds[sound])

    def draw(self, queue):
        hero, feet = self.hero, (round(self.hero.x), round(self.hero.y))
        self.art.rescale(self.renderer.scale)
        self.map.draw(queue, self.camera, self.time)
        with queue.through(self.camera):
            self.poses.draw(queue, hero.pose(), self.time, feet, anchor=(0.5, 1), scale=(hero.facing, 1))
        self.draw_lights(queue, (feet[0] + 4 * hero.facing, feet[1] - 5))
        with queue.through(self.camera):
            for born, (x, y), (across, down), (red, green, blue, _) in self.sparks:
                age = self.time - born
                x, y, side = round(x + across * age), round(y + down * age), math.ceil(4 - 5.5 * age)
                cooled = red, green * (1.25 - 1.3 * age), blue, 1
                self.shapes.rectangle(queue, (x, y, x + side, y + side), color=cooled)
        self.draw_interface(queue)

    def draw_lights(self, queue, lantern):
        """Lights add up on a canvas, which then multiplies the picture."""
        lamps = [(lantern, 0.9, FIRE), *((gem.centre, 0.4, ICE) for gem in self.gems.objects)]
        lamps += [((torch.centre[0], torch.box[1] + 4), 1, FIRE) for torch in self.torches]
        if self.won_at:
            lamps.append((self.places["beacon"].centre, min(8 * (self.time - self.won_at), 3), FIRE))
        glows = RenderQueue()
        glows.sprite(self.glow, MOON, scale=0.6, blend=Blend.ADD)
        with glows.through(self.camera), queue.through(self.camera):
            for index, (position, size, color) in enumerate(lamps):
                size *= 1 + 0.03 * math.sin(9 * self.time + 2 * index)
                glows.sprite(self.glow, position, scale=size, color=color, blend=Blend.ADD)
                queue.sprite(self.glow, position, scale=size / 2, color=(*color[:3], 0.2), blend=Blend.ADD)
        self.lights.draw(glows, clear=DUSK)
        queue.sprite(self.lights.image, (0, 0), anchor=(0, 0), blend=Blend.MULTIPLY)

    def draw_interface(self, queue):
        total = len(self.all_gems)
        found = total - len(self.gems.objects)
        style = {"outline": (0.1, 0.08, 0.2, 1), "layer": Layer.UI}
        queue.sprite(self.all_gems[0].tile.image(), (11, 11), layer=Layer.UI)
        self.text.draw(queue, f"{found} / {total}", (21, 11), size=9, anchor=(0, 0.5), **style)
        if self.won_at:
            title, words = (
                "The beacon is lit!",
                f"{found} of {total} gems in {self.won_at:.0f} s. Jump to play again.",
            )
        elif self.time < 5:
            title, words = "Last Light", "Run with the arrows, and jump with Space."
        else:
            return
        self.text.draw(queue, title, (160, 42), size=18, anchor=(0.5, 0.5), color=(1, 0.87, 0.4, 1), **style)
        self.text.draw(queue, words, (160, 59), size=8, anchor=(0.5, 0.5), **style)

    def close(self):
        self.mixer.close()


if __name__ == "__main__":
    run(Platformer, SIZE, window=(960, 540), fit="integer", needs=())
