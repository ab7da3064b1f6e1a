"""Every registered screen, and every sort of level's HUD, in every shape of view."""

import pytest

from pvz.core import hookimpl, open_renderer
from pvz.game import Content, LevelWidget, MenuEntry, Mode, Screen, World
from pvz.game.testing import Player
from pvz.game.ui import Button, Readout, theme
from support.layout import SHAPES, faults
from support.screens import arguments_for, reopen, sorts_of_level, ten_cards, veteran_at

CONTENT = Content()
ELSEWHERE = {"play"}  # it is checked with the levels


@pytest.fixture(scope="module")
def veteran():
    with veteran_at(CONTENT) as player:
        yield player


def in_each_shape(player, show=lambda: None):
    found = {}
    for name, shape in SHAPES.items():
        with shape.applied():
            player.wait(0.05)
            show()
            player.wait(0.6, frame=0.2)
            for fault in faults(player, shape):
                found.setdefault(fault, []).append(name)
    return "\n".join(f"{fault}: {', '.join(names)}" for fault, names in found.items())


@pytest.mark.parametrize("name", sorted(CONTENT.all("screen").keys() - ELSEWHERE))
def test_a_screen_fits_every_view(veteran, name):
    arguments = arguments_for(CONTENT.find("screen", name), veteran)
    assert not in_each_shape(veteran, reopen(veteran, name, arguments))


@pytest.mark.parametrize("level", [*sorts_of_level(CONTENT), "ten cards"])
def test_a_hud_fits_every_view(veteran, level):
    world = ten_cards(CONTENT) if level == "ten cards" else World.start(CONTENT, CONTENT.level(level), 1)
    veteran.open("play", world=world, step=lambda: None)

    def earn():
        world.coins += 1_000_000

    assert not in_each_shape(veteran, earn)
    world.tick += 3000  # the opening words have gone
    assert not in_each_shape(veteran, earn)


class Crowd:
    """A plugin that asks for more room than there is."""

    class Twenty(Mode):
        id, name = "twenty", "Twenty of them"

        def includes(self, level):
            return level.id.startswith(("3-", "4-"))

        def record(self, app, level):
            return "Best: 1,000,000"

    class Careless(Screen):
        id = "careless"

        def __init__(self, app):
            super().__init__(app)
            self.attach(Button(app, "One", (400, 300), print))
            self.attach(Button(app, "Two", (500, 320), print))
            self.attach(Button(app, "Far too many words for so short a plank", (400, 590), print, 120))
            self.paint(self._paint)

        def _paint(self, queue):
            theme.strip(queue, self.kit, "slip", 60, (400, 100))
            theme.words(queue, self.kit, "Wider than its slip", (400, 100))

    @hookimpl
    def pvz_register_content(self, registry):
        registry.add(self.Twenty())

    @hookimpl
    def pvz_register_ui(self, registry):
        registry.add(self.Careless)
        for number in range(9):
            registry.add(MenuEntry(f"entry_{number}", f"Entry {number}", print))
        for number in range(3):
            registry.add(
                type("Line", (Readout,), {"id": f"line_{number}", "words": lambda _: "Score: 1,000,000"})
            )
        registry.add(type("Lever", (LevelWidget,), {"id": "lever", "dock": "tools"}))


@pytest.fixture(scope="module")
def crowded():
    with Player(content=Content(extra={"crowd": Crowd()})) as player:
        yield player


def test_the_check_finds_each_sort_of_fault(crowded):
    crowded.open("careless")
    found = in_each_shape(crowded)
    for fault in (
        "Button Two overlaps Button One",
        "is cut off",
        "is cut short",
        "spills",
        "points across",
        "points high",
    ):
        assert fault in found


def test_a_long_menu_and_twenty_levels_fit(crowded):
    crowded.open("title")
    assert not in_each_shape(crowded)
    crowded.open("levels", mode="twenty")
    assert not in_each_shape(crowded)
    with SHAPES["4:3"].applied():
        crowded.wait(0.1)
        assert sum(hasattr(each, "level") for each in crowded.screen.shown()) == 20


def test_a_hud_with_too_much_in_it_shrinks_and_covers_nothing(crowded):
    crowded.open("play", world=ten_cards(crowded.app.content), step=lambda: None)
    crowded.world.tick += 3000
    assert [line for line in in_each_shape(crowded).splitlines() if "points" not in line] == []
    assert all(map(crowded.sees, ("line_0", "line_1", "line_2", "lever", "wave_meter")))


@pytest.mark.parametrize(
    ("window", "ratio", "insets"), [((844, 390), 1, (0, 0, 0, 0)), ((1266, 585), 1.5, (70, 0, 70, 31))]
)
def test_on_a_phone_the_cards_stand_beside_the_lawn_and_can_be_played(window, ratio, insets):
    with open_renderer((800, 600), headless=True, needs=(), fit="expand", window=window) as renderer:
        surface = renderer._display.surface
        surface.pixel_ratio, surface.insets = ratio, insets
        renderer.events()
        player = Player(renderer, CONTENT)
        player.open("play", world=ten_cards(CONTENT, "3-9"), step=lambda: None)
        cards = [each for each in player.screen.shown() if hasattr(each, "card")]
        boxes = [card.area_on_screen() for card in cards]
        assert len(boxes) == 10 and all(renderer.safe_area[0] < box[0] < box[2] < -20 for box in boxes)
        player.swipe(cards[-1].on_screen(), (240, 170))
        assert [plant.kind for plant in player.world.plants] == [cards[-1].card.kind]
        assert player.app.kit.interface_art.density >= renderer.scale * player.app.layout.zoom - 0.05
