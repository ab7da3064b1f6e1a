"""The level in a replay or a save may come from anyone, so it gets the checks of a level file."""

from dataclasses import replace

import pytest

from pvz.core import PvzError
from pvz.game import Playback, World
from pvz.game.rules.level import Arrival, Planting
from pvz.game.rules.snapshot import restore, snapshot
from pvz.game.storage.recording import Recording
from support.games import installed


def world():
    return World.start(installed(), installed().level("1-4"))


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"zombie": (Arrival("basic", 99),)}, r"zombie\[1\].row: row 99 is off the board"),
        ({"plant": (Planting("wall_nut", 99, 0),)}, r"plant\[1\].row: row 99"),
        ({"rows": (99,)}, "row 99"),
        ({"parts": {"waves": {"count": 10**9}}}, "waves.count: should be less"),
        ({"parts": {"waves": {"passed_over": [1]}}}, "waves.passed_over: unknown key"),
        ({"zombies": ("basic",) * 5001}, "the limit is 5,000"),
    ],
)
def test_what_a_level_file_may_not_say_is_refused(changes, said):
    played = world()
    played.level = replace(played.level, **changes)
    with pytest.raises(PvzError, match=said):
        Playback(installed(), Recording(played).replay())
    with pytest.raises(PvzError, match=said):
        restore(installed(), snapshot(played))


def test_a_saved_arrival_off_the_board_is_refused():
    data = snapshot(world())
    data["state"]["script"] = [{"kind": "basic", "row": 99, "x": None, "tick": 5}]
    with pytest.raises(PvzError, match="off the board"):
        restore(installed(), data)


def test_the_level_before_is_never_taken_for_a_file(tmp_path):
    (secret := tmp_path / "secret.toml").write_text("hunter2", "utf-8")
    played = world()
    played.level = replace(played.level, after=str(secret), plants=())
    with pytest.raises(PvzError, match="after: unknown level") as raised:
        Playback(installed(), Recording(played).replay())
    assert "hunter2" not in str(raised.value)
    assert installed().offered(restore(installed(), snapshot(played)).level)
