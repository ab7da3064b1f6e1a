"""Sleepwalkers who have dressed up as plants, and have learnt their tricks."""

from pvz.game import (
    SCREEN_RIGHT,
    Input,
    Noise,
    Part,
    Sound,
    Sow,
    Tone,
    World,
    art_file,
    column_at,
    phrase,
)
from pvz.plugins.mini_games.costumes.kinds import Arsonist, Flopper, Spitball, Spitter, Wearer


class Crossfire(Part):
    """Teaches the bot to put a wall between its plants and a zombie that shoots."""

    id = "crossfire"

    def advice(self, world: World) -> Input | None:
        walls = [card for card in world.seeds() if "wall" in card.kind.traits and not card.refusal(world)]
        for zombie in world.zombies if walls else ():
            if isinstance(zombie.kind, Spitter) and zombie.x < SCREEN_RIGHT:
                ahead = [plant for plant in world.plants if plant.row == zombie.row and plant.x < zombie.x]
                if len(ahead) > 1 and not any("wall" in plant.kind.traits for plant in ahead):
                    first = max(plant.column for plant in ahead) + 1
                    moves = (
                        Sow(walls[0].id, zombie.row, each)
                        for each in range(min(column_at(zombie.x), 6), first - 1, -1)
                    )
                    if move := next((each for each in moves if not world.refusal(each)), None):
                        return move
        return None


ZOMBIES = (
    Spitter(
        id="pea_costume",
        name="Pea Costume",
        art=art_file(__file__, "pea_costume"),
        about="Blows cold peas through a straw at the first plant in his way. Nobody asked him to.",
    ),
    Spitter(
        id="gatling_costume",
        name="Gatling Costume",
        art=art_file(__file__, "gatling_costume"),
        about="Four peas to a breath. He thinks that he is playing a tune.",
        volley=4,
        points=3,
        first_wave=10,
    ),
    Wearer(
        id="nut_costume",
        name="Wall-nut Costume",
        art=art_file(__file__, "nut_costume"),
        about="The shell is real, and as tough as a bucket. The moustache is not.",
        helmet=1100,
        points=4,
    ),
    Wearer(
        id="tall_nut_costume",
        name="Tall-nut Costume",
        art=art_file(__file__, "tall_nut_costume"),
        about="Twice as tough as a bucket, and has to duck under doors.",
        helmet=2200,
        points=4,
        first_wave=10,
    ),
    Flopper(
        id="squash_costume",
        name="Squash Costume",
        art=art_file(__file__, "squash_costume"),
        about="Runs up to the first plant, flops on it, and stays down for the night.",
        speed=(0.376, 0.376),
        points=3,
        first_wave=10,
    ),
    Arsonist(
        id="chilli_costume",
        name="Jalapeno Costume",
        art=art_file(__file__, "chilli_costume"),
        about="It is very hot in there. Stop him before he boils over, or his whole row of plants burns.",
        body=500,
        points=3,
        first_wave=10,
    ),
)
SOUNDS = (
    Sound("spitball", "spitball", (Noise((900, 2600), 0.07, 0.6), Tone((520, 240), 0.07)), -29, vary=2),
    Sound(
        "kettle",
        "steaming",
        (
            Tone((1500, 2100, 2300), 1.4, 0.5, attack=0.4, decay=1, vibrato=0.4),
            Noise(4200, 1.4, 0.3, attack=0.3),
        ),
        -27,
        caption=phrase("A kettle whistles"),
    ),
)
CONTENT = (
    Crossfire,
    Spitball(id="spitball", name="Cold pea", art=art_file(__file__, "spitball")),
    *ZOMBIES,
    *SOUNDS,
)
