"""Choosing the seeds for a level, with a look at the zombies that it will bring."""

import math
from collections.abc import Callable
from functools import partial

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game import App, Level, PlantKind, Point, Widget, World, ZombieKind, paint_stage
from pvz.plugins.ui import theme
from pvz.plugins.ui.controls import Button, Control
from pvz.plugins.ui.grid import Grid
from pvz.plugins.ui.level.bank import CARD_STEP, CARD_Y, FIRST_CARD, SUN_COUNTER, paint_bank, paint_sun
from pvz.plugins.ui.screens.backdrop import Backdrop

COLUMNS, MOST_ROWS = 9, 5
STEP = (52, 73)


class Packet(Control):
    area = theme.CARD_AREA
    cue = ""

    def __init__(self, app: App, kind: PlantKind, action: Callable[[], object], asleep: bool = False) -> None:
        super().__init__(app, (0, 0), action)
        self.tooltip = f"{kind.name} (sleeps by day)\n{kind.about}" if asleep else theme.plant_tooltip(kind)
        self.paint(theme.seed_card, self.kit, kind, kind.cost)
        self.shade = self.add(Node((0, -35), scale=(1, 70 / 59), opacity=0.6, visible=False))
        self.shade.paint(theme.piece, self.kit, "card_shade")


class Visitor(Widget):
    area = (-32, -120, 32, 0)

    def __init__(self, app: App, kind: ZombieKind, position: Point) -> None:
        super().__init__(app, position)
        self._kind, self.tooltip = kind, f"{kind.name}\n{kind.about}"

    def update(self) -> None:
        self.paint(self.kit.figure, self._kind.art, (0, 0), self.app.now + self.position[1])


class Chooser(Backdrop):
    id = "chooser"

    def __init__(self, app: App, level: Level) -> None:
        super().__init__(app)
        self._level, stage = level, app.content.stages[level.stage]
        self._chosen: dict[PlantKind, Packet] = {}
        offered = app.content.offered(level)
        rows = min(max(math.ceil(len(offered) / COLUMNS), 3), MOST_ROWS)
        height = rows * STEP[1] + (122 if rows == MOST_ROWS else 130)
        self.scenery.paint(paint_stage, self.kit, stage)
        self._add_visitors(app.content.coming(level))
        self.add(Node((262, 104 + height / 2))).paint(
            self._paint_board, height, len(offered) > rows * COLUMNS
        )
        self.add(Node()).paint(self._paint_bank)
        self.add(Node(SUN_COUNTER)).paint(paint_sun, self, 0.8)
        self._packets = {
            kind: Packet(
                app, kind, partial(self._toggle, kind), "nocturnal" in kind.traits and not stage.night
            )
            for kind in offered
        }
        self.attach(Grid(app, (54, 176), list(self._packets.values()), (COLUMNS, rows), STEP))
        self.focus = next(iter(self._packets.values()), None)
        self._start = self.attach(Button(app, "", (690, 566), self._play, 190))
        self.attach(Button(app, "Back", (730, 30), self._back, 116))
        app.audio.music("choose")

    def _add_visitors(self, kinds: list[ZombieKind]) -> None:
        for place, kind in enumerate(kinds):
            down = (place + 0.5) / len(kinds)
            self.attach(Visitor(self.app, kind, (640 + 95 * (place % 2), round(200 + 335 * down))))

    def _paint_board(self, queue: RenderQueue, height: float, paged: bool) -> None:
        level = self._level
        theme.panel(queue, self.kit, height)
        theme.strip(queue, self.kit, "plank", 270, (0, 8 - height / 2))
        theme.lettering(queue, self.kit, "Choose your plants", (0, 6 - height / 2), color=theme.GOLD)
        if not paged:
            intro = theme.shortened(self.kit, level.intro, theme.SMALL, 800)
            name = theme.shortened(self.kit, f"{level.id}  {level.name}", theme.SMALL, 440)
            theme.words(queue, self.kit, name, (0, height / 2 - 76), color=theme.GREEN)
            theme.words(queue, self.kit, intro, (0, height / 2 - 46), color=theme.BROWN, width=440)

    def _paint_bank(self, queue: RenderQueue) -> None:
        paint_bank(queue, self, FIRST_CARD + CARD_STEP * self._level.slots - 16)
        theme.piece(queue, self.kit, "tag", (SUN_COUNTER[0], 67))
        theme.words(queue, self.kit, str(self._level.sun), (SUN_COUNTER[0], 66), 18)
        for slot in range(self._level.slots):
            theme.piece(queue, self.kit, "card_slot", (FIRST_CARD + slot * CARD_STEP, CARD_Y), flash=1)

    def _toggle(self, kind: PlantKind) -> None:
        if kind in self._chosen:
            if self.focus is self._chosen[kind]:
                self.focus = self._packets[kind]
            self._chosen.pop(kind).detach()
            self.app.audio.play("card_back")
        elif len(self._chosen) < self._level.slots:
            packet = self._chosen[kind] = self.attach(Packet(self.app, kind, partial(self._toggle, kind)))
            packet.position = self._packets[kind].on_screen()
            self.app.audio.play("card")
            if len(self._chosen) == self._level.slots:
                self.focus = self._start
        else:
            self.app.audio.play("refused")
        self._packets[kind].shade.visible = kind in self._chosen

    def update(self) -> None:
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

    def _play(self) -> None:
        if not self._chosen:
            self.app.audio.play("refused")
            return
        world = World.start(
            self.app.content, self._level, self.app.new_seed(), [kind.id for kind in self._chosen]
        )
        self.app.show("play", world=world, countdown=True)

    def _back(self) -> None:
        self.app.show("levels")

    def key(self, event: KeyEvent) -> bool:
        if event.key == "escape" and "mouse" not in event.modifiers:
            self._back()
        return event.key == "escape"
