"""With less motion the menus stand still, and no status shows by colour alone."""

import numpy as np
import pytest

from pvz.game import Content
from support.screens import arguments_for

CONTENT = Content()
# A level moves, the garden's plants ask by moving, and the ending's words change.
MOVING = {"play", "replay", "garden", "ending"}


@pytest.mark.parametrize("name", sorted(CONTENT.all("screen").keys() - MOVING))
def test_with_less_motion_a_menu_stands_still(player, name):
    player.app.player().win("3-4")
    player.app.change_settings(reduced_flashing=True)
    player.open("title")
    screen = player.app.content.find("screen", name)
    arguments = arguments_for(screen, player)
    (player.app.push if screen.dialog or "match" in arguments else player.open)(name, **arguments)
    pictures = []
    for seconds in (12, 0.7):
        player.wait(seconds, frame=seconds / 7)
        player.draw()
        pictures.append(player.app.renderer.read_pixels())
    assert np.array_equal(*pictures)


def test_a_status_that_tints_also_shows_in_another_way():
    tinting = [status for status in CONTENT.statuses.values() if status.tint]
    assert tinting and all(status.art or status.turns or status.opacity for status in tinting)
