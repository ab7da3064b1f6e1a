"""Take the manual's pictures of the game afresh: `.venv/bin/python scripts/screenshots.py`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PIL import Image

from pvz.core import open_renderer
from pvz.game import Content, World
from pvz.game.rules.level import Arrival, Planting
from pvz.game.testing import Player

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
CONTENT = Content()
WIDE, PHONE = (1280, 720), (844, 390)


def picture(window, show, language="en"):
    with (
        open_renderer((800, 600), window=window, headless=True, needs=(), fit="expand") as renderer,
        Player(renderer, CONTENT) as player,
    ):
        player.app.change_settings(language=language)
        show(player)
        player.draw()
        return Image.fromarray(renderer.read_pixels()[..., :3])


def in_play(name, zombies, player):
    """The bot's game, at the first moment when its lawn is busy."""
    level, bot = CONTENT.level(name), CONTENT.bot()
    world = World.start(CONTENT, level, 1, bot.choose_cards(CONTENT, level))

    def step():
        bot.play(world)
        world.step()

    def is_busy():
        near = [zombie for zombie in world.zombies if zombie.x < 700]
        return (
            len(world.plants) >= 24 and len(near) >= zombies and not any("headless" in z.flags for z in near)
        )

    while not (world.over or is_busy()):
        step()
    world.take_events()
    player.open("play", world=world, step=step)
    player.wait(0.5)


def mixed_lawn(player):
    """The bot plants too few kinds for a first picture."""
    rows = (
        "sunflower sunflower snow_pea peashooter - wall_nut",
        "sunflower twin_sunflower repeater torchwood - - tall_nut",
        "sunflower melon_pult threepeater - chomper potato_mine",
        "sunflower kernel_pult cactus repeater - wall_nut",
        "sunflower sunflower cabbage_pult snow_pea squash - spikeweed",
    )
    plants = [
        Planting(kind, row, column)
        for row, kinds in enumerate(rows)
        for column, kind in enumerate(kinds.split())
        if kind != "-"
    ]
    places = (
        ("conehead", 0, 590),
        ("football", 1, 790),
        ("buckethead", 2, 610),
        ("flag", 2, 770),
        ("newspaper", 3, 690),
        ("screen_door", 4, 640),
        ("basic", 0, 760),
    )
    level = replace(
        CONTENT.level("1-9"),
        sun=275,
        intro="",
        plant=tuple(plants),
        zombie=tuple(Arrival(*each) for each in places),
    )
    player.open("play", world=World.start(CONTENT, level, 1, CONTENT.bot().choose_cards(CONTENT, level)))
    player.wait(2.6)


def cutscene(name, lines, player):
    player.open("cutscene", cutscene=CONTENT.find("cutscene", name))
    for _ in range(lines):
        player.wait(4)
        player.press("enter")
    player.wait(4)


def almanac(player):
    player.app.player().win("2-4")
    player.open("almanac")


def sheet(name, pictures, size):
    whole = Image.new("RGB", (2 * size[0], len(pictures) // 2 * size[1]))
    for place, each in enumerate(pictures):
        whole.paste(each.resize(size, Image.Resampling.LANCZOS), (place % 2 * size[0], place // 2 * size[1]))
    whole.save(IMAGES / name, quality=88)


if __name__ == "__main__":
    picture(WIDE, mixed_lawn).save(IMAGES / "day.jpg", quality=88)
    levels = {"2-9": 5, "3-9": 6, "5-9": 5, "5-10": 2}
    sheet("stages.jpg", [picture(WIDE, partial(in_play, *each)) for each in levels.items()], (720, 405))
    views = {
        "zh": almanac,
        "de": partial(cutscene, "hello", 2),
        "es": partial(in_play, "3-4", 4),
        "ru": lambda player: player.open("title"),
    }
    sheet("languages.jpg", [picture(PHONE, show, code) for code, show in views.items()], PHONE)
