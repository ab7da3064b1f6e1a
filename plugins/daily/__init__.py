"""A level for each date, made from the date alone, with a score that its replay proves."""

from datetime import date
from typing import Any

from pvz.core import PvzError, Registry, hookimpl
from pvz.game import LevelSeries
from pvz.plugins.daily.interface import Dailies, Score
from pvz.plugins.daily.making import design
from pvz.plugins.daily.rules import Daily


def _table(name: str) -> dict[str, Any]:
    try:
        day = date.fromisoformat(name.removeprefix("daily-"))
    except ValueError:
        raise PvzError(f"{name}: there is no such date; write one like daily-2027-03-31") from None
    return design(day).table()


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (Daily, LevelSeries("daily", r"daily-\d{1,4}-\d{1,2}-\d{1,4}", _table), Dailies()):
        registry.add(thing)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    registry.add(Score)
