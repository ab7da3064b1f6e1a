"""A player that goes by what is on the board and acts only through inputs, a few times a second.

It keeps no memory, so it goes on exactly as before after a save. It knows no species: it goes by the
archetypes, and by traits that tell what a plant is for and what a zombie does.
"""

from pvz.game.rules.bot.deck import choose_cards
from pvz.game.rules.bot.moves import play

__all__ = ["choose_cards", "play"]
