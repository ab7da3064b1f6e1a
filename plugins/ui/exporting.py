"""Hands the player a file, and says how that went."""

from collections.abc import Callable

from pvz.core import PvzError
from pvz.game import App, phrase


def export(app: App, name: str, contents: Callable[[], bytes]) -> None:
    try:
        path = app.renderer.platform.offer_file(name, contents())
        app.notices.append(phrase("Exported to {file}", file=str(path or name)))
    except PvzError as error:
        app.notices.append(str(error))
