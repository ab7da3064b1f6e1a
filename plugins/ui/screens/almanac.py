"""The almanac: every plant and zombie, alive on the page."""

from functools import partial
from itertools import cycle

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game import TICKS_PER_SECOND, App, PlantKind, ZombieKind
from pvz.game.ui import Backdrop, Button, Control, Grid, theme
from pvz.plugins.ui import campaign
from pvz.plugins.ui.folders import ART

Species = PlantKind | ZombieKind
PLATE = (445, 61, 731, 277)
# The clips that an entry takes turns to show, of those that its rig has.
SHOWN = (
    *("idle", "shoot", "shoot_back", "produce", "bite", "chew", "fuse", "attack", "block", "pull", "fire"),
    *("fly", "bounce", "drive", "walk", "run", "eat", "pose", "smash", "grab", "stomp"),
)
TURN_SECONDS = 2.5


def facts(kind: Species) -> list[tuple[str, str]]:
    if isinstance(kind, PlantKind):
        recharge = f"{kind.recharge / TICKS_PER_SECOND:g} s"
        return [("Sun", str(kind.cost)), ("Recharge", recharge), ("Health", str(kind.health))]
    hurries = kind.speed[1] > 0.3 or not {"jumps", "flies", "tunnels"}.isdisjoint(kind.traits)
    pace = (
        "Still"
        if "anchored" in kind.traits
        else "Fast"
        if hurries
        else "Brisk"
        if kind.speed[1] > 0.2
        else "Slow"
    )
    armour = sum(kind.full_armour.values())
    return [("Health", str(kind.body)), ("Armour", str(armour or "None")), ("Pace", pace)]


class Entry(Control):
    area = theme.CARD_AREA
    cue = "page"

    def __init__(self, book: "Almanac", kind: Species, secret: bool) -> None:
        super().__init__(book.app, (0, 0), partial(book.open_at, kind))
        self._book, self._kind, self._secret = book, kind, secret

    def update(self) -> None:
        super().update()
        if self.focused and self.app.keyboard:
            self.action()
        if self.visible:
            self.paint(self._paint, self._book.kind is self._kind)

    def _paint(self, queue: RenderQueue, chosen: bool) -> None:
        kit, kind = self.kit, self._kind
        if chosen:
            theme.piece(queue, kit, "card_halo", color=(1, 0.85, 0.6, 1))
        if isinstance(kind, PlantKind) and not self._secret:
            theme.seed_card(queue, kit, kind, kind.cost)
            return
        color = theme.SILHOUETTE if self._secret else (1, 1, 1, 1)
        theme.piece(queue, kit, "card", color=(0.85, 0.8, 0.95, 1))
        if isinstance(kind, PlantKind):
            theme.portrait(queue, kit, kind.art, (-24, -30, 24, 22), 0.56, color=color)
        else:  # head and shoulders
            x, y = kit.puppets.pivot(kind.art, "head") or (0, -77)
            size = 0.56 * min(-77 / min(y, -1), 1) ** 0.85
            at, flags = (9 - x * size, 9 - y * size), theme.outfit(kind)
            kit.figure(queue, kind.art, at, flags=flags, scale=size, color=color, clip=(-24, -32, 24, 33))


class Almanac(Backdrop):
    id = "almanac"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scenery.paint(self.kit.picture, ART / "book.svg")
        self._secrets = campaign.secrets(app)
        self._sections: dict[str, list[Species]] = {
            "Plants": [kind for kind in app.content.plants.values() if kind.listed],
            "Zombies": [kind for kind in app.content.zombies.values() if kind.listed],
        }
        self._figure, self._page = self.add(Node()), self.add(Node())
        self._tabs = [
            self.attach(Button(app, name, (x, 68), partial(self._open_section, name), 146))
            for name, x in zip(self._sections, (140, 296), strict=True)
        ]
        self.attach(Button(app, "Close", (690, 570), app.pop, 170))
        self._grid: Grid | None = None
        self.kind: Species | None = None
        self._open_section("Plants")
        app.audio.play("page")

    def _open_section(self, name: str) -> None:
        kinds = self._sections[name]
        for tab in self._tabs:
            tab.main = tab.label == name
        if self._grid:
            self._grid.detach()
        entries = [Entry(self, kind, kind in self._secrets) for kind in kinds]
        self._grid = self.attach(Grid(self.app, (80, 134), entries, (6, 5), (55, 74)))
        if kinds:
            self.open_at(kinds[0])

    def open_at(self, kind: Species) -> None:
        if kind is not self.kind:
            self.kind, self._turn_ends, self._turn_began = kind, 0.0, 0.0
            clips = self.app.close_up.puppets.durations(kind.art)
            self._turns = cycle([(name, clips[name]) for name in SHOWN if name in clips])
            self._page.paint(self._paint_page, kind)

    def update(self) -> None:
        now = self.app.now
        if self.kind is None:
            return
        if now >= self._turn_ends:
            self._action, self._length = next(self._turns)
            self._turn_began, self._turn_ends = now, now + self._length * max(TURN_SECONDS // self._length, 1)
        self._figure.paint(
            self._paint_figure, self.kind, self._action, (now - self._turn_began) % self._length
        )

    def _paint_figure(self, queue: RenderQueue, kind: Species, action: str, seconds: float) -> None:
        plant = kind if isinstance(kind, PlantKind) else None
        box, size = ((460, 68, 716, 252), 1.9) if plant else ((455, 66, 721, 266), 1.22)
        color = theme.SILHOUETTE if kind in self._secrets else (1, 1, 1, 1)
        flags, behind = theme.outfit(kind), plant.art_behind if plant else None
        kit = self.app.close_up
        theme.portrait(
            queue, kit, kind.art, box, size, seconds, action, flags, behind, color=color, clip=PLATE
        )

    def _paint_page(self, queue: RenderQueue, kind: Species) -> None:
        kit, secret = self.kit, kind in self._secrets
        theme.strip(queue, kit, "plank", 250, (588, 300))
        name = "? ? ?" if secret else theme.shortened(kit, kind.name, 20, 210)
        theme.lettering(queue, kit, name, (588, 298), color=theme.GOLD)
        about = "This page is still blank. Play on to fill it in." if secret else kind.about
        theme.words(queue, kit, theme.shortened(kit, about, 17, 1100), (588, 378), 17, width=300)
        for place, (label, value) in enumerate([] if secret else facts(kind)):
            x = 494 + 94 * place
            theme.words(queue, kit, label, (x, 446), color=theme.BROWN)
            theme.piece(queue, kit, "tag", (x, 472), scale=1.25)
            theme.words(queue, kit, value, (x, 471), 17, theme.GREEN)

    def key(self, event: KeyEvent) -> bool:
        if event.key == "escape":
            self.app.audio.play("back")
            self.app.pop()
        return event.key == "escape"
