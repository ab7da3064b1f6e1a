"""Bowling that pays for ricochets, and a coconut that stops for nobody."""

from pvz.core import RenderQueue
from pvz.game import (
    SCREEN_RIGHT,
    TICKS_PER_SECOND,
    Card,
    Damage,
    Depth,
    Event,
    Input,
    LevelWidget,
    Match,
    Noise,
    Notes,
    Part,
    PlantId,
    Projectile,
    ProjectileKind,
    Sound,
    Sow,
    Tone,
    World,
    art_file,
    fine,
)
from pvz.game.ui import theme
from pvz.plugins.mini_games.launched import Launched

SILVER = ("silver_coin", 10)
PAY = ((SILVER,), (SILVER,) * 2, (SILVER,) * 3, (("gold_coin", 50),))  # from a nut's second hit on
BONUS_AT = 4  # the hit that earns a card
BELT = 10
SCORE_SIZE, SCORE_SECONDS = 30, 0.9


class Juggernaut(ProjectileKind):
    """Rolls straight through everyone in its row."""

    speed: float = 2.2
    radius: int = 45
    damage: int = 1800
    damage_kind: Damage = Damage(shield="pierced")
    splat: str = "bonk"

    def start(self, world: World, shot: Projectile) -> None:
        shot.play("roll")

    def tick(self, world: World, shot: Projectile) -> None:
        shot.move(fine(self.speed))
        for zombie in world.targets(shot.row, shot.x - self.radius, shot.x + self.radius):
            if str(zombie.id) not in shot.memory:
                shot.memory[str(zombie.id)] = 1
                zombie.hit(world, self.damage, self.damage_kind)
                world.effect(self.splat, shot, dx=40, dy=-50, shake=3)
        if shot.x > SCREEN_RIGHT + 2 * self.radius:
            world.remove(shot)


class Combos(Part):
    """Each hit of a nut after its first drops more coins, and the fourth puts a card on the belt."""

    id = "combos"
    settings = ("bonus",)
    listens = ("ricochet",)

    bonus: PlantId = "blast_nut"

    def hear(self, world: World, event: Event) -> None:
        if not (nut := event.subject):
            return
        hits = nut.memory["hits"] = nut.memory.get("hits", 0) + 1
        if hits > 1:
            world.cue("combo", nut, hits=hits, at=nut.position(world.stage))
            for name, value in PAY[min(hits - 2, len(PAY) - 1)]:
                coin = world.toss(name, value, nut)
                coin.x = min(coin.x, SCREEN_RIGHT - 50)
        if hits == BONUS_AT and len(world.cards) < BELT and (kind := world.content.plants.get(self.bonus)):
            world.cards.append(Card(id=world.new_id(), kind=kind, cost=0, single_use=True))
            world.cue("card_arrived")

    def advice(self, world: World) -> Input | None:
        """A coconut is for a crowded row, or for one that is about to be lost."""
        card = next((card for card in world.cards if isinstance(card.kind, Launched)), None)
        rolling = {shot.row for shot in world.projectiles if isinstance(shot.kind, Juggernaut)}
        for row, lane in enumerate(world.lanes) if card else ():
            near = [zombie.x for zombie in lane if zombie.x < 700 and zombie.has_head]
            if card and near and row not in rolling and (len(near) >= 3 or min(near) < 250):
                return Sow(card.id, row, 0)
        return None


class Scores(LevelWidget):
    """The count of a nut's hits, rising from each."""

    id = "combo_scores"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Combos.id in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._combos: list[Event] = []
        self.kit.prepare_text("x0123456789", size=SCORE_SIZE, outline=theme.INK)
        match.view.painters.append(self._paint)

    def update(self) -> None:
        oldest = self.world.tick - SCORE_SECONDS * TICKS_PER_SECOND
        events = (*self._combos, *self.match.events)
        self._combos = [each for each in events if each.name == "combo" and each.tick > oldest]

    def _paint(self, queue: RenderQueue, now: float) -> None:
        for combo in self._combos:
            spent = min(max((now - combo.tick / TICKS_PER_SECOND) / SCORE_SECONDS, 0), 1)
            (x, y), opacity = combo.data["at"], min(4 * (1 - spent), 1)
            self.kit.text.draw(
                queue,
                f"x{combo.data['hits']}",
                (min(x, SCREEN_RIGHT - 30), y - 85 - 30 * spent),
                size=SCORE_SIZE,
                color=(*theme.GOLD[:3], opacity),
                outline=(*theme.INK[:3], opacity),
                anchor=(0.5, 0.5),
                z=Depth.PICKUP + 1,
            )


COCONUT = art_file(__file__, "coconut")
CONTENT = (
    Combos,
    Juggernaut(id="coconut", name="Coconut", art=COCONUT),
    Launched(
        id="coconut",
        name="Coconut",
        art=COCONUT,
        about="Rolls straight down his row, over everyone. Was born with the finger holes.",
        projectile="coconut",
        cost=0,
        listed=False,
    ),
    Sound(
        "coconut",
        "planted kind=coconut",
        (Tone((140, 60, 50), 0.3), Noise((240, 150), 2.2, 0.7, attack=0.08, decay=1.5, flutter=6)),
        -18,
    ),
    Sound("combo", "combo", (Notes("marimba", "C6 E6 G6 C7", 0.05),), -22, vary=0),
    *(
        Sound(f"combo_{hits}", f"combo hits={hits}", (Notes("marimba", notes, 0.05),), -23, vary=0)
        for hits, notes in ((2, "C5 E5"), (3, "E5 G5 C6"), (4, "G5 C6 E6 G6"))
    ),
)
UI = (Scores,)
