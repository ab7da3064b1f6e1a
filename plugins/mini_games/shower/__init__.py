"""It rains seed cards."""

from pvz.game import Noise, Notes, Sound, Tone
from pvz.plugins.mini_games.shower.rules import Catch, Shower
from pvz.plugins.mini_games.shower.view import Packets, paint_picture

CONTENT = (
    Shower,
    Catch,
    Sound("card_falls", "card_falling", (Notes("harp", "A5 E5 C5 -", 0.09),), -27, vary=2, echo=0.3),
    Sound("card_spoils", "card_spoilt", (Tone((380, 150), 0.18), Noise(700, 0.16, 0.5, crackle=70)), -28),
)
UI = (Packets,)
PICTURES = {"mini-4": paint_picture}
