"""Which keys and buttons are held."""

import pytest

from pvz.core import GamepadEvent, KeyEvent, PointerEvent, open_renderer


@pytest.fixture
def after():
    with open_renderer((8, 8), headless=True, backend="software") as renderer:

        def held(*events):
            renderer._events += events
            assert renderer.events() == list(events)
            return renderer.held

        yield held


def test_keys(after):
    assert after(KeyEvent("a", True), KeyEvent("left", True)).keys == {"a", "left"}
    assert after(KeyEvent("a", False), KeyEvent("b", False)).keys == {"left"}


def test_a_button_is_held_until_the_last_finger_lifts(after):
    assert after().pointer is None
    held = after(*(PointerEvent("press", (id, 1), "left", id=id, kind="touch") for id in (1, 2)))
    after(PointerEvent("move", (5, 5), id=2), PointerEvent("release", (1, 1), "left", id=1))
    assert (held.buttons, held.touches) == ({"left"}, {2: (5, 5)})
    after(PointerEvent("release", (5, 5), "left", id=2), PointerEvent("move", (7, 3)))
    assert (held.buttons, held.touches, held.pointer) == (set(), {}, (7, 3))


def test_pads_are_told_apart_and_forgotten(after):
    moves = GamepadEvent("move", 0, "left_x", 0.5), GamepadEvent("move", 1, "left_x", -1)
    held = after(*moves, GamepadEvent("press", 0, "south", 1))
    assert (held.pad(), held.pad(0), held.pad(1)) == ({"south"}, {"south"}, set())
    assert (held.axis("left_x"), held.axis("left_x", 0), held.axis("left_y")) == (-1, 0.5, 0)
    after(GamepadEvent("release", 0, "south"), GamepadEvent("disconnect", 1))
    assert (held.pad(), held.axis("left_x")) == (set(), 0.5)
