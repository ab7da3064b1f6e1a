"""The look and the controls that the game's screens are made of, for any plugin's to use."""

from pvz.game.ui import theme
from pvz.game.ui.anchor import Anchor
from pvz.game.ui.backdrop import Backdrop
from pvz.game.ui.controls import ActionButton, Button, Choice, Control, IconButton, Setting, Slider, Switch
from pvz.game.ui.dialog import Dialog
from pvz.game.ui.grid import Grid
from pvz.game.ui.note import Note
from pvz.game.ui.page import Page
from pvz.game.ui.readout import Readout

__all__ = [
    "ActionButton",
    "Anchor",
    "Backdrop",
    "Button",
    "Choice",
    "Control",
    "Dialog",
    "Grid",
    "IconButton",
    "Note",
    "Page",
    "Readout",
    "Setting",
    "Slider",
    "Switch",
    "theme",
]
