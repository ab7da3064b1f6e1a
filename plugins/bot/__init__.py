"""A player that goes by what is on the board and acts only through inputs, a few times a second.

It keeps no memory, so it goes on exactly as before after a save. It knows no species: it goes by the
archetypes, and by traits that tell what a plant is for and what a zombie does.
"""

from pvz.core import Registry, hookimpl
from pvz.game import Bot, Catalogue, Level, World
from pvz.plugins.bot import deck, moves


class Gardener(Bot):
    id = "gardener"

    def choose_cards(self, content: Catalogue, level: Level) -> list[str]:
        return deck.choose_cards(content, level)

    def play(self, world: World) -> None:
        moves.play(world)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    registry.add(Gardener())
