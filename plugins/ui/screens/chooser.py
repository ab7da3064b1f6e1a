"""Choosing the seeds for a level or a round, with a look at the zombies that it will bring."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pvz.core import KeyEvent, Layer, Node, RenderQueue
from pvz.game import App, Choose, Level, Match, PlantKind, Point, Widget, World, ZombieKind, paint_stage
from pvz.game.ui import Backdrop, Button, Control, Grid, theme
from pvz.plugins.ui.level.bank import SunCounter
from pvz.plugins.ui.level.rack import Rack

CARD_STEP, CARD_Y, FIRST_CARD = 53, 43, 112
COLUMNS, MOST_ROWS = 9, 5
STEP = (52, 73)
STREET = (760, 1060)
HEADING = "Choose your plants"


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
        self.tooltip = f"{kind.name} ({caveat})\n{kind.about}" if caveat else theme.tooltip(kind)
        self.paint(theme.seed_card, self.kit, kind, kind.cost, pick.via is not None)
        self.shade = self.add(Node((0, -35), scale=(1, 70 / 59), visible=False))
        self.shade.paint(theme.piece, self.kit, "card_shade")


class Visitor(Widget):
    def __init__(self, app: App, kind: ZombieKind, position: Point, size: float) -> None:
        super().__init__(app, position)
        self._kind, self.tooltip = kind, f"{kind.name}\n{kind.about}"
        self._box = (-80 * size, -150 * size, 80 * size, 0)
        self._size, self.area = size, (-32, -120 * size, 32, 0)

    def update(self) -> None:
        self.paint(self._paint, self.app.now + self.position[1])

    def _paint(self, queue: RenderQueue, seconds: float) -> None:
        flags, clip = theme.outfit(self._kind), (-200, self._box[1] - 12, 200, 40)  # which cuts off any cord
        theme.portrait(
            queue, self.kit, self._kind.art, self._box, self._size, seconds, flags=flags, clip=clip
        )


class Chooser(Backdrop):
    id = "chooser"

    def __init__(self, app: App, level: Level) -> None:
        super().__init__(app)
        self._level, self._stage = level, app.content.stages[level.stage]
        self._chosen: dict[PlantKind, Packet] = {}  # by the packet that each was taken from
        self._mimic: PlantKind | None = None  # waiting to be told what to copy
        self.desk = self.attach(Widget(app))
        offered = app.content.offered(level)
        columns = COLUMNS + (len(offered) > COLUMNS * MOST_ROWS)
        rows = min(max(math.ceil(len(offered) / columns), 3), MOST_ROWS)
        self._size = theme.PANEL_WIDTH + STEP[0] * (columns - COLUMNS), rows * STEP[1] + 122
        self._paged = len(offered) > rows * columns
        self._visitors = self.desk.attach(Widget(app))
        self._add_visitors()
        self._board = self.desk.add(Node((7 + self._size[0] / 2, 104 + self._size[1] / 2)))
        self.desk.add(Node()).paint(self._paint_bank)
        self.desk.attach(SunCounter(app)).show(Rack((0, 0), 1, level.slots, 0, True), self.sun())
        self._packets = {
            kind: Packet(app, Pick(kind), partial(self._toggle, kind), self._caveat(kind)) for kind in offered
        }
        self.desk.attach(Grid(app, (54, 176), list(self._packets.values()), (columns, rows), STEP))
        self.focus = next(iter(self._packets.values()), None)
        self._start = self.attach(Button(app, "", (690, 566), self._confirm, 190))
        self.furnish()
        app.audio.music("choose")

    def furnish(self) -> None:
        self.scenery.paint(paint_stage, self.kit, self._stage)
        self.attach(Button(self.app, "Back", (730, 30), self.back, 116))

    def coming(self) -> list[ZombieKind]:
        return self.app.content.coming(self._level)

    def sun(self) -> int:
        return self._level.sun

    def repaint(self) -> None:
        self._add_visitors()
        super().repaint()

    def _add_visitors(self) -> None:
        """They wait in the street if the view shows enough of it, and otherwise beside the board."""
        for widget in tuple(self._visitors.widgets):
            widget.detach()
        kinds, stage = self.coming(), self._stage
        right = min(self.kit.view[2], self.kit.scenery(stage.art).bounds[2], STREET[1])
        left, right = (STREET[0], right) if right >= STREET[0] + 150 else (self._size[0] + 10, 800)
        size = 1 if len(kinds) <= 6 else 0.72
        lowest = min(stage.ground(stage.rows - 1, 700) + 20, 550)
        for place, kind in enumerate(kinds):
            x, down = left + (right - left) * (0.32 + 0.4 * (place % 2)), (place + 0.5) / len(kinds)
            at = round(x), round(185 + (lowest - 185) * down)
            if (cell := stage.cell_at(*at)) and stage.terrain[cell[0]] == "water":
                stone = self._visitors.attach(Widget(self.app, at))
                stone.scale = size
                stone.paint(theme.piece, self.kit, "stone")
            self._visitors.attach(Visitor(self.app, kind, at, size))

    def _grows_here(self, kind: PlantKind) -> bool:
        terrain = set(self._stage.terrain)
        return bool(terrain & set(kind.terrain)) or "platform" in kind.terrain or kind.slot == "top"

    def _caveat(self, kind: PlantKind) -> str:
        if not self._grows_here(kind):
            return "no use here"
        if kind.upgrades and (base := self.app.content.plants.get(kind.upgrades)):
            return f"needs a {base.name}"
        return "sleeps by day" if "nocturnal" in kind.traits and not self._stage.night else ""

    def _warning(self) -> str:
        """What a full hand lacks."""
        kinds, plants = [packet.pick.kind for packet in self._chosen.values()], self.app.content.plants
        if len(kinds) < self._level.slots:
            return ""
        for kind in kinds:
            if (base := plants.get(kind.upgrades or "")) and base not in kinds:
                return f"{kind.name} goes on a {base.name}, and you have not chosen one."
        for terrain in dict.fromkeys(self._stage.terrain):
            bases = [kind for kind in self._packets if kind.slot == "base" and terrain in kind.terrain]
            if terrain != "soil" and bases and not set(bases) & set(kinds):
                return f"Most plants need a {bases[0].name} on the {terrain}, and you have not chosen one."
        return ""

    def _paint_board(self, queue: RenderQueue, heading: str, warning: str) -> None:
        level, (width, height) = self._level, self._size
        theme.panel(queue, self.kit, height, width)
        theme.strip(queue, self.kit, "plank" if heading == HEADING else "green", 270, (0, 8 - height / 2))
        theme.lettering(queue, self.kit, heading, (0, 6 - height / 2), color=theme.GOLD)
        if not self._paged:
            intro = theme.shortened(self.kit, warning or level.intro, theme.SMALL, 800)
            name = theme.shortened(self.kit, theme.level_title(self.app, level), theme.SMALL, 440)
            ink = theme.WARNING if warning else theme.BROWN
            theme.words(queue, self.kit, name, (0, height / 2 - 74), color=theme.GREEN)
            theme.words(queue, self.kit, intro, (0, height / 2 - 45), color=ink, width=440)

    def _paint_bank(self, queue: RenderQueue) -> None:
        Rack((0, 0), 1, self._level.slots, 0, True).paint(queue, self.kit)
        for slot in range(self._level.slots):
            theme.piece(queue, self.kit, "card_slot", (FIRST_CARD + slot * CARD_STEP, CARD_Y), flash=1)

    def _toggle(self, kind: PlantKind) -> None:
        cue = "card"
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
            cue = "card_back"
        elif "mimic" in kind.traits:
            self._mimic = kind
        else:
            self.take(Pick(kind))
        self.app.audio.play(cue)

    def take(self, pick: Pick) -> None:
        source = pick.via or pick.kind
        packet = self._chosen[source] = self.desk.attach(
            Packet(self.app, pick, partial(self._toggle, source))
        )
        packet.position = self._packets[source].on_screen()
        if len(self._chosen) == self._level.slots:
            self.focus = self._start

    def update(self) -> None:
        mimic = self._mimic
        self._board.paint(self._paint_board, "Copy which plant?" if mimic else HEADING, self._warning())
        for kind, packet in self._packets.items():
            barred = not (kind is mimic or mimic.can_copy(kind)) if mimic else kind in self._chosen
            packet.shade.visible = barred or not self._grows_here(kind)
            packet.shade.opacity = 0.6 if barred else 0.3
        for slot, packet in enumerate(self._chosen.values()):
            goal = (FIRST_CARD + slot * CARD_STEP, CARD_Y)
            packet.position = [
                theme.approach(*pair, self.app.elapsed, 18)
                for pair in zip(packet.position, goal, strict=True)
            ]
        count, slots = len(self._chosen), self._level.slots
        self._start.main = count == slots
        self._start.label = (
            "Start!" if count == slots else f"Start with {count}" if count else f"Pick up to {slots}"
        )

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

    def key(self, event: KeyEvent) -> bool:
        if event.key == "escape" and self._mimic:
            self._toggle(self._mimic)
        elif event.key == "escape" and "mouse" not in event.modifiers:
            self.back()
        return event.key == "escape"


class NextRound(Chooser):
    """Opens over a game of endless survival, with the last round's cards in hand."""

    id = "next_round"

    def __init__(self, app: App, match: Match) -> None:
        self._match = match
        super().__init__(app, match.world.level)
        match.take_up()
        for card in match.world.cards:
            if not card.single_use and (card.via or card.kind) in self._packets:
                self.take(Pick(card.kind, card.via))
        self.focus = self._start

    def furnish(self) -> None:
        self.desk.paint(theme.veil, self.kit, (0.1, 0.05, 0.16, 0.75))
        self.attach(Button(self.app, "Lawn", (730, 30), self._peek, 116)).tooltip = "Look at your plants"

    def _peek(self) -> None:
        self.desk.visible = not self.desk.visible

    def coming(self) -> list[ZombieKind]:
        known = self.app.content.zombies
        return [known[name] for name in self._match.world.progress.coming if name in known]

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
