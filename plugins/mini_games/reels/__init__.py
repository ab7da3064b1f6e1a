"""A fruit machine in place of the seed cards."""

from pvz.game import Action, Noise, Notes, Sound, Tone, phrase
from pvz.plugins.mini_games.reels.machine import Machine, Takings, paint_picture
from pvz.plugins.mini_games.reels.rules import Pull, Reels

CONTENT = (
    Reels,
    Pull,
    Sound(
        "reels_spin",
        "lever_pulled",
        (Tone((190, 90), 0.16), Noise(900, 0.08, 0.6), Noise(2600, 1.8, 0.35, at=0.1, decay=1, flutter=11)),
        -24,
    ),
    Sound(
        "reel_stop", "reel_stopped", (Tone((420, 260), 0.07, overtones=(2.7,)), Noise(1800, 0.02, 0.5)), -25
    ),
    Sound("reels_miss", "spun", (Notes("marimba", "E4 C4 -", 0.09),), -29, vary=0),
    Sound("reels_pair", "spun alike=2", (Notes("bell", "E5 G5 C6 -", 0.07),), -22, vary=0),
    Sound(
        "reels_jackpot",
        "spun alike=3",
        (
            Notes("bell", "C5 E5 G5 C6 G5 C6 E6 G6 C7 - -", 0.07),
            Notes("brass", "C4+G4 - . C4+E4+C5 - - -", 0.1, 0.6),
        ),
        -18,
        vary=0,
        echo=0.25,
    ),
)
UI = (
    Machine,
    Takings,
    Action(Machine.shortcut, phrase("Pull the lever"), ("l",), ("left_trigger",), "level/reels"),
)
PICTURES = {"mini-3": paint_picture}
