"""Ice that lasts, for sleds to race down and for turnips to slide back up."""

from pvz.core import RenderQueue
from pvz.game import (
    COLUMNS,
    SCREEN_RIGHT,
    App,
    Column,
    Damage,
    Input,
    Noise,
    ObstacleKind,
    Part,
    Positive,
    Projectile,
    ProjectileKind,
    Sound,
    Sow,
    Tone,
    World,
    art_file,
    column_at,
    fine,
    phrase,
)
from pvz.plugins.mini_games.launched import Launched

SHEET = ObstacleKind(id="rink", name="Ice", art=art_file(__file__, "rink"), traits=("icy",), layer="ground")
TURNIP = art_file(__file__, "curling_turnip")
KNOCK = Damage(shield="pierced")


class Stone(ProjectileKind):
    """Slides right, and knocks down one zombie after another until its force is spent."""

    speed: float = 3
    radius: int = 25
    damage: int = 300  # at a blow
    blows: Positive = 4
    rebound: int = 12  # ticks for which each blow holds it up
    splat: str = "bonk"

    def start(self, world: World, shot: Projectile) -> None:
        shot.play("slide")
        shot.memory["blows"] = self.blows

    def tick(self, world: World, shot: Projectile) -> None:
        if shot.timer:
            shot.timer -= 1
            return
        shot.move(fine(self.speed))
        if touched := world.targets(shot.row, shot.x - self.radius, shot.x + self.radius):
            self.choose(shot, touched).hit(world, self.damage, KNOCK)
            world.effect(self.splat, shot, dx=25, dy=-30)
            shot.timer = self.rebound
            shot.memory["blows"] -= 1
        if not shot.memory["blows"]:
            world.effect("leaf_splat", shot, dy=-25)
        if not shot.memory["blows"] or shot.x > SCREEN_RIGHT + 2 * self.radius:
            world.remove(shot)


class Curler(Launched):
    """Goes only on ice, and slides off at once."""

    def refusal(self, world: World, row: int, column: int) -> str | None:
        return None if world.obstacle_with("icy", row, column) else phrase("Set it down on ice")


class Rink(Part):
    """The land is iced from a column on, until fire melts it."""

    id = "rink"
    settings = ("column",)
    order = 5

    column: Column = 5

    def brings(self, world: World) -> tuple[str, ...]:
        return (SHEET.id,)

    def start(self, world: World) -> None:
        for row, column in world.free_cells("soil"):
            if column >= self.column:
                world.place(SHEET.id, row, column)

    def advice(self, world: World) -> Input | None:
        card = next((card for card in world.cards if isinstance(card.kind, Curler)), None)
        if not card or card.refusal(world):
            return None
        sliding = {shot.row for shot in world.projectiles if isinstance(shot.kind, Stone)}
        for zombie in sorted(world.attackers(), key=lambda zombie: zombie.x):
            if zombie.x < 650 and zombie.has_head and zombie.row not in sliding:
                for column in range(min(column_at(zombie.right - 20) + 1, COLUMNS)):
                    if not card.kind.refusal(world, zombie.row, column):
                        return Sow(card.id, zombie.row, column)
        return None


def _paint_picture(queue: RenderQueue, app: App) -> None:
    app.kit.figure(queue, app.content.zombies["bobsled"].art, (26, 40), flags=(), scale=0.55)
    app.kit.figure(queue, TURNIP, (-26, 38), action="slide", scale=0.6)


PICTURES = {"mini-13": _paint_picture}
CONTENT = (
    Rink,
    SHEET,
    Stone(id="curling_turnip", name="Curling Turnip", art=TURNIP),
    Curler(
        id="curling_turnip",
        name="Curling Turnip",
        art=TURNIP,
        about="Set her on ice, and she slides into whatever is coming, four times over. No sweeping needed.",
        projectile="curling_turnip",
        cost=25,
        listed=False,
    ),
    Sound(
        "curling",
        "planted kind=curling_turnip",
        (
            Tone((260, 150), 0.1, overtones=(2.7,)),
            Noise((2600, 1500), 1.1, 0.4, attack=0.1, decay=2, octaves=1),
        ),
        -23,
    ),
)
