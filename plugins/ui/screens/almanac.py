"""The almanac: every plant and zombie, alive on the page."""

from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

from pvz.core import Loading, Node, RenderQueue
from pvz.game import TICKS_PER_SECOND, App, PlantKind, ZombieKind, phrase
from pvz.game.ui import Button, Control, Grid, IconButton, Page, theme
from pvz.plugins.ui import campaign
from pvz.plugins.ui.folders import ART

Species = PlantKind | ZombieKind
BENCH, BOOK = ART / "bench.svg", ART / "book.svg"
PLATE = (-143, -108, 143, 108)
PLANTS, ZOMBIES = phrase("Plants"), phrase("Zombies")
# The clips that an entry takes turns to show, of those that its rig has.
SHOWN = (
    *("idle", "shoot", "shoot_back", "produce", "bite", "chew", "fuse", "attack", "block", "pull", "fire"),
    *("fly", "bounce", "drive", "walk", "run", "eat", "pose", "smash", "grab", "stomp"),
)
TURN_SECONDS = 2.5


def _pace(kind: ZombieKind) -> str:
    if "anchored" in kind.traits:
        return phrase("Still")
    if kind.speed[1] > 0.3 or not {"jumps", "flies", "tunnels"}.isdisjoint(kind.traits):
        return phrase("Fast")
    return phrase("Brisk") if kind.speed[1] > 0.2 else phrase("Slow")


def facts(kind: Species) -> dict[str, str]:
    if isinstance(kind, PlantKind):
        recharge = phrase("{seconds} s", seconds=kind.recharge / TICKS_PER_SECOND)
        return {
            phrase("Sun"): str(kind.cost),
            phrase("Recharge"): recharge,
            phrase("Health"): str(kind.health),
        }
    armour = sum(kind.full_armour.values())
    return {
        phrase("Health"): str(kind.body),
        phrase("Armour"): str(armour) if armour else phrase("None"),
        phrase("Pace"): _pace(kind),
    }


def _rigs(kind: Species) -> tuple[Path | None, ...]:
    return kind.art, kind.art_behind if isinstance(kind, PlantKind) else None


class Entry(Control):
    area = theme.CARD_AREA
    cue = "page"

    def __init__(self, book: "Almanac", kind: Species, secret: bool) -> None:
        super().__init__(book.app, (0, 0), partial(book.open_at, kind))
        self._book, self._kind, self._secret = book, kind, secret
        self.art = self.kit.loading(_rigs(kind))  # the book loads it, and the card is blank until then

    def update(self) -> None:
        super().update()
        if self.focused and self.app.keyboard:
            self.action()
        if self.visible:
            self.paint(self._paint, self._book.kind is self._kind, self.art.done)

    def _paint(self, queue: RenderQueue, chosen: bool, loaded: bool) -> None:
        kit, kind = self.kit, self._kind
        if chosen:
            theme.piece(queue, kit, "card_halo", color=(1, 0.85, 0.6, 1))
        if loaded and isinstance(kind, PlantKind) and not self._secret:
            theme.seed_card(queue, kit, kind, kind.cost)
            return
        color = theme.SILHOUETTE if self._secret else (1, 1, 1, 1)
        theme.piece(queue, kit, "card", color=(0.85, 0.8, 0.95, 1))
        if not loaded:
            return
        if isinstance(kind, PlantKind):
            theme.portrait(queue, kit, kind.art, (-24, -30, 24, 22), 0.56, color=color)
        else:
            theme.bust(queue, kit, kind, (-24, -32, 24, 33), color=color)


class Almanac(Page):
    id = "almanac"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        kit = app.kit
        return Loading(
            kit.scenery(BENCH).loading(kit.view), kit.art.loading(BOOK, "book"), theme.loading(kit)
        )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scenery.paint(self.kit.backdrop, BENCH)
        self._secrets = campaign.secrets(app)
        self._sections: dict[str, list[Species]] = {
            PLANTS: [kind for kind in app.content.plants.values() if kind.listed],
            ZOMBIES: [kind for kind in app.content.zombies.values() if kind.listed],
        }
        self._section = PLANTS
        self.kind: Species | None = None
        app.audio.play("page")

    def build(self, width: float, height: float) -> None:
        """Where there is little height, the book is squat, and its plate small."""
        app, sheet, low = self.app, self.sheet, height < 580
        self._low, self._half = low, min(width, 800) / 2
        middle = round(self._half * 0.47)
        sheet.add(Node((0, 0 if low else -18))).paint(self._paint_book, self._half / 400, 0.7 if low else 1)
        plate = sheet.add(Node((middle, -105 if low else -131), scale=0.52 if low else 1))
        plate.paint(self._paint_plate)
        self._figure, self._page = plate.add(Node()), sheet.add(Node((middle, -26 if low else 0)))
        across = round(self._half * 0.365)
        self._tabs = [
            sheet.attach(
                Button(
                    app, name, (x - middle, -144 if low else -232), partial(self._open_section, name), across
                )
            )
            for name, x in zip(self._sections, (-across // 2 - 3, across // 2 + 3), strict=True)
        ]
        if low:
            sheet.attach(IconButton(app, "cross", (self._half - 60, -140), self.back, phrase("Close")))
        else:
            sheet.attach(Button(app, phrase("Close"), (290, 270), self.back, 170))
        self._grid: Grid | None = None
        self._open_section(self._section)

    def _paint_book(self, queue: RenderQueue, across: float, down: float) -> None:
        book = self.kit.art.picture(BOOK, "book")
        queue.sprite(book.image, (0, 0), anchor=book.anchor(400, 282), scale=(across, down))

    def _paint_plate(self, queue: RenderQueue) -> None:
        plate = self.kit.art.picture(BOOK, "plate")
        queue.sprite(plate.image, (0, 0), anchor=plate.anchor(588, 169))

    def _open_section(self, name: str) -> None:
        kinds, self._section = self._sections[name], name
        for tab in self._tabs:
            tab.main = tab.label == name
        if self._grid:
            self._grid.detach()
        self._entries = [Entry(self, kind, kind in self._secrets) for kind in kinds]
        columns = min(int((self._half - 56) // 55), 6)
        first = round(-self._half * 0.46 - 55 * (columns - 1) / 2), -82 if self._low else -166
        self._grid = Grid(self.app, first, self._entries, (columns, 3 if self._low else 5), (55, 74))
        self.sheet.attach(self._grid)
        if kinds:
            kind = self.kind if self.kind in kinds else kinds[0]
            self._grid.show(self._entries[kinds.index(kind)])
            self.open_at(kind)

    def open_at(self, kind: Species) -> None:
        if kind is not self.kind:
            self.kind, self._turn_ends, self._turn_began = kind, 0.0, 0.0
            clips = self.app.close_up.puppets.durations(kind.art)
            self._turns = cycle([(name, clips[name]) for name in SHOWN if name in clips])
            self._portrait = self.app.close_up.loading(_rigs(kind))
        self._page.paint(self._paint_page, kind)

    def update(self) -> None:
        now = self.app.ambient
        if self.kind is None:
            return
        awaited = [self._portrait, *(entry.art for entry in self._entries if entry.visible)]
        for work in awaited:
            if not (work.done or self.app.load(work)):
                break
        if now >= self._turn_ends:
            self._action, self._length = next(self._turns)
            self._turn_began, self._turn_ends = now, now + self._length * max(TURN_SECONDS // self._length, 1)
        self._figure.visible = self._portrait.done
        if self._figure.visible:
            seconds = (now - self._turn_began) % self._length
            self._figure.paint(self._paint_figure, self.kind, self._action, seconds)

    def _paint_figure(self, queue: RenderQueue, kind: Species, action: str, seconds: float) -> None:
        plant = kind if isinstance(kind, PlantKind) else None
        box, size = ((-128, -101, 128, 83), 1.9) if plant else ((-133, -103, 133, 97), 1.22)
        color = theme.SILHOUETTE if kind in self._secrets else (1, 1, 1, 1)
        flags, behind = theme.outfit(kind), plant.art_behind if plant else None
        kit = self.app.close_up
        theme.portrait(
            queue, kit, kind.art, box, size, seconds, action, flags, behind, color=color, clip=PLATE
        )

    def _paint_page(self, queue: RenderQueue, kind: Species) -> None:
        kit, secret, width = self.kit, kind in self._secrets, self._half * 0.79
        theme.strip(queue, kit, "plank", 250)
        theme.label(queue, kit, "? ? ?" if secret else kind.name, (0, -2), 214, 20, theme.GOLD, outlined=True)
        about = phrase("This page is still blank. Play on to fill it in.") if secret else kind.about
        height, y = (92, 130) if self._low else (108, 146)
        theme.paragraph(queue, kit, about, (0, 25 + height / 2), (width, height), 17)
        for place, (label, value) in enumerate({} if secret else facts(kind).items(), -1):
            x = round(width / 3 * place)
            theme.label(queue, kit, label, (x, y), width / 3 - 4, theme.SMALL, theme.BROWN)
            theme.piece(queue, kit, "tag", (x, y + 25), scale=1.25)
            theme.label(queue, kit, value, (x, y + 24), 72, 17, theme.GREEN)

    def back(self) -> None:
        self.app.pop()
