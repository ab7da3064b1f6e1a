"""A plant that gives as good as a pogo stick."""

from pvz.game import (
    SCREEN_RIGHT,
    Damage,
    Input,
    Part,
    Plant,
    PlantKind,
    Positive,
    Sound,
    Sow,
    Span,
    Status,
    Tone,
    World,
    Zombie,
    art_file,
)

LANDING = Damage(shield="skipped")
FLING_CLIP = 60


class Flung(Status):
    """Carries a zombie back in an arc. It comes down hard, and on whoever is there."""

    pace: int = 0
    outlives: bool = False
    flight: Positive = 80  # ticks
    speed: int = 3  # pixels a tick
    height: int = 130
    damage: int = 120

    def suits(self, zombie: Zombie) -> bool:
        return {"anchored", "vehicle", "giant"}.isdisjoint(zombie.kind.traits)

    def tick(self, world: World, zombie: Zombie) -> None:
        left = min(zombie.statuses[self.id], self.flight) - 1
        zombie.x = min(zombie.x + self.speed, SCREEN_RIGHT - 60)
        zombie.y = -4 * self.height * left * (self.flight - left) // self.flight**2
        zombie.stance = "leaping"
        if not left:
            zombie.stance = "raised" if "bounces" in zombie.kind.traits and zombie.has("gear") else "ground"
            zombie.set_off(world)
            world.effect("thud", zombie, shake=2)
            for each in world.targets(zombie.row, zombie.left - 15, zombie.right + 15):
                each.hit(world, self.damage, LANDING)


class Springer(PlantKind):
    """Flings back all who have reached it, and then has to wind itself up again."""

    span: Span = (10, 72)
    rest: int = 700  # ticks

    def tick(self, world: World, plant: Plant) -> None:
        plant.timer = max(plant.timer - 1, 0)
        if plant.timer:
            if plant.action == "fling" and plant.clock >= FLING_CLIP:
                plant.play("slack")
            return
        if plant.action != "idle":
            plant.play("idle")
        flung = world.content.kind(Flung, FLUNG.id)
        near = world.targets(plant.row, plant.x + self.span[0], plant.x + self.span[1])
        if [zombie for zombie in near if zombie.afflict(flung.id, flung.flight)]:
            plant.timer = self.rest
            plant.play("fling")
            world.cue("flung", plant)


class Springs(Part):
    """Teaches the bot to keep springs in front of its other plants."""

    id = "springs"

    def advice(self, world: World) -> Input | None:
        cards = [card for card in world.cards if isinstance(card.kind, Springer) and not card.refusal(world)]
        for zombie in sorted(world.attackers(), key=lambda zombie: zombie.x) if cards else ():
            ahead = [plant for plant in world.plants if plant.row == zombie.row and plant.x < zombie.x - 40]
            if zombie.x < 600 and not any(
                isinstance(each.kind, Springer) and not each.timer for each in ahead
            ):
                for plant in sorted(ahead, key=lambda plant: -plant.column):
                    if not world.refusal(move := Sow(cards[0].id, plant.row, plant.column)):
                        return move
        return None


FLUNG = Flung(id="flung", name="Flung")
CONTENT = (
    Springs,
    FLUNG,
    Springer(
        id="bedspring_onion",
        name="Spring Onion",
        art=art_file(__file__, "spring_onion"),
        about="Flings zombies three cells back, on top of their friends. Needs seven seconds to rewind.",
        cost=75,
        listed=False,
    ),
    Sound(
        "boing",
        "flung",
        (Tone((140, 520, 330, 440, 380), 0.5, decay=3, overtones=(2, 3), vibrato=1.5),),
        -21,
        vary=2,
    ),
)
