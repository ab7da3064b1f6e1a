"""Who and what made the game."""

from pvz.core import RenderQueue
from pvz.game import App, Kit, Option, Widget, phrase
from pvz.game.ui import Button, Dialog, Grid, theme

CREDITS = (
    (phrase("Made by"), phrase("AI models, which made the code, art, sound, story and translations")),
    (
        phrase("With thanks to"),
        phrase("Plants vs. Zombies, for the idea. Its makers had no part in this game."),
    ),
    (
        phrase("Built on"),
        "Python, Pyodide, NumPy, pydantic, pluggy, Click, filelock, packaging, platformdirs, pytiled-parser",
    ),
    (
        phrase("Pictures and sound"),
        "SDL, PySDL2, PyOpenGL, ModernGL, resvg, Pillow, OpenAL Soft, libsndfile, soundfile",
    ),
    (
        phrase("Fonts"),
        "Fredoka One (Milena Brandao), Comfortaa (Johan Aakerlund), DejaVu Sans, Noto Sans CJK, "
        "WenQuanYi Micro Hei",
    ),
    (phrase("Typesetting"), "HarfBuzz, uharfbuzz, uniseg, polib"),
)
WIDTH, HEIGHT = 570, 78


def paint_credit(queue: RenderQueue, kit: Kit, heading: str, names: str) -> None:
    theme.label(queue, kit, heading, (0, -22), WIDTH, 20, theme.GREEN)
    theme.paragraph(queue, kit, names, (0, 11), (WIDTH, 44), 17)


class Credits(Dialog):
    id = "game_credits"  # a plugin may well have a screen called credits

    def __init__(self, app: App) -> None:
        super().__init__(app, phrase("Credits"), 336, 650)
        cards = [Widget(app) for _ in CREDITS]
        for card, credit in zip(cards, CREDITS, strict=True):
            card.paint(paint_credit, self.kit, *credit)
        self.board.attach(Grid(app, (0, -98), cards, (1, 3), (0, HEIGHT), (-130, 222), slots=False))
        self.button(phrase("Done"), 130, 124, app.pop, main=True)


OPTION = Option(
    "credits",
    "data",
    lambda app: Button(app, phrase("Credits"), (0, 0), lambda: app.push(Credits.id), 410),
    90,
)
