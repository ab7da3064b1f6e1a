"""Choosing the seeds for a level or a round, with a look at the zombies that it will bring."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from pvz.core import KeyEvent, Layer, Loading, Node, RenderQueue
from pvz.game import (
    App,
    Choose,
    Level,
    Match,
    PlantKind,
    Point,
    Widget,
    World,
    ZombieKind,
    phrase,
    verbatim,
)
from pvz.game.ui import Button, Control, Grid, Page, theme
from pvz.plugins.ui.level.bank import SunCounter
from pvz.plugins.ui.level.rack import Rack
from pvz.plugins.ui.screens.street import Street

COLUMNS, MOST_ROWS = 9, 5
STEP = (52, 73)
STREET_ROOM = 150  # that the board leaves to its right


class Pick(NamedTuple):
    kind: PlantKind
    via: PlantKind | None = None  # the mimic whose card this is

    @property
    def name(self) -> str:
        return f"{self.via.id}:{self.kind.id}" if self.via else self.kind.id


class Packet(Control):
    area = theme.CARD_AREA
    cue = ""

    def __init__(self, app: App, pick: Pick, action: Callable[[], object], caveat: str = "") -> None:
        super().__init__(app, (0, 0), action)
        self.pick, kind = pick, pick.kind
        self.tooltip = theme.tooltip(kind)
        if caveat:
            self.tooltip = phrase(
                "{name} ({caveat})\n{about}", name=kind.name, caveat=caveat, about=kind.about
            )
        self.paint(theme.seed_card, self.kit, kind, kind.cost, pick.via is not None)
        self.shade = self.add(Node((0, -35), scale=(1, 70 / 59), visible=False))
        self.shade.paint(theme.piece, self.kit, "card_shade")


class Chooser(Page):
    id = "chooser"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        level = arguments["level"]
        street = Street.scenery_ahead(app, app.content.stages[level.stage])
        return Loading(street, cls.cast_ahead(app, level, app.content.coming(level)))

    @staticmethod
    def cast_ahead(app: App, level: Level, zombies: Sequence[ZombieKind]) -> Loading:
        kit, plants = app.kit, app.content.offered(level)
        rigs = [art for kind in plants for art in (kind.art, kind.art_behind)] + [
            each.art for each in zombies
        ]
        cards = (partial(theme.seed_card, RenderQueue(), kit, kind, kind.cost) for kind in plants)
        return Loading(theme.loading(kit), kit.loading(rigs), Loading(*cards))

    def __init__(self, app: App, level: Level) -> None:
        super().__init__(app)
        self._level, self._stage = level, app.content.stages[level.stage]
        self._offered = app.content.offered(level)
        self._picks: dict[PlantKind, Pick] = {}  # by the packet that each was taken from
        self._chosen: dict[PlantKind, Packet] = {}  # the same
        self._mimic: PlantKind | None = None  # waiting to be told what to copy
        self._read = ""  # about the plant that was last touched, for a player who cannot hover
        app.audio.music("choose")

    def build(self, width: float, height: float) -> None:
        app, layout, sheet = self.app, self.app.layout, self.sheet
        self.desk = sheet.attach(Widget(app))
        # The bank and the street are placed in the screen's units.
        ground = self.desk.attach(Widget(app, [-each / layout.zoom for each in sheet.position]))
        ground.scale = 1 / layout.zoom
        self._rack = rack = Rack.fit(layout, self._level.slots, 140 * layout.zoom)
        rack_width, rack_height = (each * rack.scale / layout.zoom for each in rack.size)
        left, top = (rack_width + 4, 26) if rack.columns else (7, rack_height + 20)
        self._add_board((left - width / 2, top - height / 2), width - left - STREET_ROOM, height - top)
        board_right = layout.safe[0] + (left + self._size[0]) * layout.zoom
        ground.attach(Street(app, self._stage, self.coming(), board_right, self.show_street()))
        self._bank = ground.attach(Widget(app, rack.corner))
        self._bank.scale = rack.scale
        self._bank.paint(self._paint_bank)
        if not rack.columns:
            self._bank.attach(SunCounter(app)).show(rack, self.sun())
        across = min(width - left - self._size[0] - 12, 190)
        at = round(width / 2 - across / 2 - 6), round(height / 2 - 28)
        self._start = sheet.attach(Button(app, "", at, self._confirm, across))
        self.furnish((round(width / 2 - 68), round(28 - height / 2)))
        self.focus, self._chosen = next(iter(self._packets.values()), None), {}
        for pick in list(self._picks.values()):
            self.take(pick)

    def _add_board(self, corner: Point, width: float, height: float) -> None:
        app, count = self.app, len(self._offered)
        most_rows = min(int((height - 112) // STEP[1]), MOST_ROWS)
        columns = min(COLUMNS + (count > COLUMNS * most_rows), int((width - 42) // STEP[0]))
        rows = min(max(math.ceil(count / columns), 3), most_rows)
        self._size = size = STEP[0] * columns + 42, min(rows * STEP[1] + 122, height - 2)
        self._paged = count > rows * columns
        self._board = self.desk.add(Node((corner[0] + size[0] / 2, corner[1] + size[1] / 2)))
        self._packets = {
            kind: Packet(app, Pick(kind), partial(self._toggle, kind), self._caveat(kind))
            for kind in self._offered
        }
        first = round(corner[0] + 47), round(corner[1] + (62 if app.layout.compact else 72))
        pager = size[0] - 134, corner[1] - first[1] + (0 if app.layout.compact else 8)
        self.desk.attach(Grid(app, first, list(self._packets.values()), (columns, rows), STEP, pager))

    def show_street(self) -> float:
        """Paint the scenery, and say how far it is moved to the left."""
        return Street.pan(self.app, self._stage, self.scenery)

    def furnish(self, corner: Point) -> None:
        self.sheet.attach(Button(self.app, phrase("Back"), corner, self.back, 124))

    def coming(self) -> list[ZombieKind]:
        return self.app.content.coming(self._level)

    def sun(self) -> int:
        return self._level.sun

    def _grows_here(self, kind: PlantKind) -> bool:
        terrain = set(self._stage.terrain)
        return bool(terrain & set(kind.terrain)) or "platform" in kind.terrain or kind.slot == "top"

    def _caveat(self, kind: PlantKind) -> str:
        if not self._grows_here(kind):
            return phrase("no use here")
        if kind.upgrades and (base := self.app.content.plants.get(kind.upgrades)):
            return phrase("needs a {plant}", plant=base.name)
        return phrase("sleeps by day") if "nocturnal" in kind.traits and not self._stage.night else ""

    def _warning(self) -> str:
        """What a full hand lacks."""
        kinds, plants = [packet.pick.kind for packet in self._chosen.values()], self.app.content.plants
        if len(kinds) < self._level.slots:
            return ""
        for kind in kinds:
            if (base := plants.get(kind.upgrades or "")) and base not in kinds:
                return phrase(
                    "{plant} goes on a {base}, and you have not chosen one.", plant=kind.name, base=base.name
                )
        for terrain in dict.fromkeys(self._stage.terrain):
            bases = [kind for kind in self._packets if kind.slot == "base" and terrain in kind.terrain]
            if terrain != "soil" and bases and not set(bases) & set(kinds):
                return phrase(
                    "Most plants need a {base} here, and you have not chosen one.", base=bases[0].name
                )
        return ""

    def _paint_board(self, queue: RenderQueue, copying: bool, warning: str, read: str) -> None:
        kit, level, (width, height) = self.kit, self._level, self._size
        theme.panel(queue, kit, height, width)
        across, top = min(270, width - 180 * self._paged), (0 if self.app.layout.compact else 8) - height / 2
        x = 10 + (across - width) / 2 if self._paged else 0
        heading = phrase("Copy which plant?") if copying else phrase("Choose your plants")
        theme.strip(queue, kit, "green" if copying else "plank", across, (x, top))
        theme.label(queue, kit, heading, (x, top - 2), across - 32, 20, theme.GOLD, outlined=True)
        name, _, words = (
            map(verbatim, kit.say(read).partition("\n"))
            if read
            else (theme.level_title(self.app, level), "", level.intro)
        )
        theme.label(queue, kit, name, (0, height / 2 - 74), width - 50, theme.SMALL, theme.GREEN)
        ink = theme.WARNING if warning else theme.BROWN
        theme.paragraph(queue, kit, warning or words, (0, height / 2 - 45), (width - 44, 38), color=ink)

    def _paint_bank(self, queue: RenderQueue) -> None:
        self._rack.paint(queue, self.kit)
        for slot in range(self._level.slots):
            theme.piece(queue, self.kit, "card_slot", self._rack.place(slot), flash=1)

    def _toggle(self, kind: PlantKind) -> None:
        cue, self._read = "card", self._packets[kind].tooltip if self.app.layout.compact else ""
        if self._mimic is kind:
            self._mimic, cue = None, "card_back"
        elif self._mimic and self._mimic.can_copy(kind):
            self.take(Pick(kind, self._mimic))
            self._mimic = None
        elif self._mimic or (kind not in self._chosen and len(self._chosen) >= self._level.slots):
            cue = "refused"
        elif kind in self._chosen:
            if self.focus is self._chosen[kind]:
                self.focus = self._packets[kind]
            self._chosen.pop(kind).detach()
            del self._picks[kind]
            cue = "card_back"
        elif "mimic" in kind.traits:
            self._mimic = kind
        else:
            self.take(Pick(kind))
        self.app.audio.play(cue)

    def take(self, pick: Pick) -> None:
        source = pick.via or pick.kind
        packet = self._bank.attach(Packet(self.app, pick, partial(self._toggle, source)))
        self._picks[source], self._chosen[source] = pick, packet
        packet.position = self._bank.to_local(self._packets[source].on_screen())
        if len(self._chosen) == self._level.slots:
            self.focus = self._start

    def update(self) -> None:
        mimic = self._mimic
        self._board.paint(self._paint_board, mimic is not None, self._warning(), self._read)
        for kind, packet in self._packets.items():
            barred = not (kind is mimic or mimic.can_copy(kind)) if mimic else kind in self._chosen
            packet.shade.visible = barred or not self._grows_here(kind)
            packet.shade.opacity = 0.6 if barred else 0.3
        for slot, packet in enumerate(self._chosen.values()):
            goal = self._rack.place(slot)
            packet.position = [
                theme.approach(*pair, self.app.elapsed, 18)
                for pair in zip(packet.position, goal, strict=True)
            ]
        count, slots = len(self._chosen), self._level.slots
        self._start.main = count == slots
        self._start.label = phrase("Start!") if count == slots else phrase("Start with {count}", count=count)
        if not count:
            self._start.label = phrase("Pick up to {count}", count=slots)

    def _confirm(self) -> None:
        if self._chosen:
            self.start([packet.pick.name for packet in self._chosen.values()])
        else:
            self.app.audio.play("refused")

    def start(self, cards: Sequence[str]) -> None:
        world = World.start(self.app.content, self._level, self.app.new_seed(), cards)
        self.app.show("play", world=world, countdown=True)

    def back(self) -> None:
        self.app.show("levels", at=self._level)

    def perform(self, action: str) -> bool:
        starts = action == "pause" and self.app.device == "gamepad"  # its button is labelled Start
        if starts:
            self._confirm()
        return starts

    def key(self, event: KeyEvent) -> bool:
        if event.key == "escape" and self._mimic:
            self._toggle(self._mimic)
        elif event.key == "escape" and "mouse" not in event.modifiers:
            self.back()
        return event.key == "escape"


def _next_zombies(world: World) -> list[ZombieKind]:
    known = world.content.zombies
    return [known[name] for name in world.progress.coming if name in known]


class NextRound(Chooser):
    """Opens over a game of endless survival, with the last round's cards in hand."""

    id = "next_round"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        world = arguments["match"].world
        return cls.cast_ahead(app, world.level, _next_zombies(world))

    def __init__(self, app: App, match: Match) -> None:
        self._match = match
        super().__init__(app, match.world.level)
        match.take_up()
        for card in match.world.seeds():
            if not card.single_use and (card.via or card.kind) in self._offered:
                self._picks[card.via or card.kind] = Pick(card.kind, card.via)
        self._veil = self.add(Node(z=-1))
        self._veil.paint(theme.veil, self.kit, (0.1, 0.05, 0.16, 0.75))

    def build(self, width: float, height: float) -> None:
        super().build(width, height)
        self.focus, self._veil.visible = self._start, True

    def show_street(self) -> float:
        return 0

    def furnish(self, corner: Point) -> None:
        peek = self.sheet.attach(Button(self.app, phrase("Lawn"), corner, self._peek, 124))
        peek.tooltip = phrase("Look at your plants")

    def _peek(self) -> None:
        self.desk.visible = self._veil.visible = not self.desk.visible

    def coming(self) -> list[ZombieKind]:
        return _next_zombies(self._match.world)

    def sun(self) -> int:
        return self._match.world.sun

    def start(self, cards: Sequence[str]) -> None:
        if self._match.act(Choose(tuple(cards))):
            self.app.pop()
            self.app.audio.music(self._stage.id)

    def back(self) -> None:
        self.app.push("pause", match=self._match)

    def draw(self, queue: RenderQueue, *, layer: int = Layer.UI, z: float = 0) -> None:
        camera = self._match.view.camera
        camera.scenery.draw(queue, layer=Layer.BACKGROUND)
        camera.board.draw(queue, layer=Layer.WORLD)
        super().draw(queue, layer=layer, z=z)
