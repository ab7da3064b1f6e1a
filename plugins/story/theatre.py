"""The screen that plays a cutscene."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pvz.core import KeyEvent, Loading, RenderQueue
from pvz.game import App, Kind, Point, Stage, paint_stage, phrase
from pvz.game.ui import Button, Note, Page, theme
from pvz.plugins.story import progress
from pvz.plugins.story.actor import Actor
from pvz.plugins.story.script import Cutscene, Line, Speaker
from pvz.plugins.story.speech import Speech, text_size

DUSK = (0.16, 0.08, 0.34, 0.22)
TOP, FOOT = 30, 56  # above the bubble, and for the buttons


def stage_of(app: App, cutscene: Cutscene | None) -> Stage | None:
    """Its own, or its level's, or else the first level's."""
    own, wanted = (cutscene.stage, cutscene.level) if cutscene else (None, None)
    stages = (level.stage for level in app.content.playable() if wanted in (None, level.id))
    return app.content.stages.get(own or next(stages, ""))


def scenery_ahead(app: App, stage: Stage | None) -> Loading:
    kit = app.kit
    return Loading(theme.loading(kit), kit.scenery(stage.art).loading(kit.view) if stage else Loading())


def paint_scenery(queue: RenderQueue, app: App, stage: Stage | None) -> None:
    if stage:
        paint_stage(queue, app.kit, stage)
    theme.veil(queue, app.kit, DUSK)


def _parts(app: App, line: Line) -> tuple[Speaker, Kind | None]:
    """Who speaks, and what they show unless its plugin is off."""
    shown = (app.content.all(sort).get(name) for sort, name in line.exhibits.items())
    return app.content.kind(Speaker, line.speaker), next(shown, None)


class Theatre(Page):
    """Without a way `onward`, it leads back to the list of cutscenes."""

    id = "cutscene"
    area = theme.EVERYWHERE

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        kit, cutscene = app.kit, arguments["cutscene"]
        spoken = [line for line in cutscene.lines if line.says]
        rigs = app.close_up.loading(part.art for line in spoken for part in _parts(app, line) if part)
        letters = Loading(*(partial(kit.prepare_text, line.says, size=text_size(app)) for line in spoken))
        paper = Note.loading(app) if len(spoken) < len(cutscene.lines) else Loading()
        return Loading(scenery_ahead(app, stage_of(app, cutscene)), rigs, Loading(letters, paper))

    def __init__(self, app: App, cutscene: Cutscene, onward: Callable[[], object] | None = None) -> None:
        super().__init__(app)
        self.cutscene, self._onward, self._place = cutscene, onward, 0
        self.scenery.paint(paint_scenery, app, stage_of(app, cutscene))
        self._actors = {side: self.attach(Actor(app)) for side in ("left", "right")}
        self._speech: Speech | None = None
        self._begin_line()
        app.audio.music("choose")

    @property
    def line(self) -> Line:
        return self.cutscene.lines[self._place]

    def _begin_line(self) -> None:
        app, line = self.app, self.line
        speaker, exhibit = _parts(app, line)
        self._speech = Speech(app, speaker, line.says) if line.says else None
        self._speaking = self._actors[speaker.side]
        for actor in self._actors.values():
            actor.talking, actor.listening = False, actor is not self._speaking
            if line.note:
                actor.play(None)
            elif actor is self._speaking:
                actor.play(speaker)
                actor.mood = line.mood
            elif exhibit or not isinstance(actor.part, Speaker):
                actor.play(exhibit)
        if line.note:
            app.audio.play("page")

    def build(self, width: float, height: float) -> None:
        app, sheet, zoom = self.app, self.sheet, self.app.layout.zoom
        (middle, floor), spread = app.layout.point(0.5, 1), min(width * zoom * 0.26, 290)
        tall = (height - TOP - Speech.usual_height(app)) * zoom - 16
        for actor, side in zip(self._actors.values(), (-1, 1), strict=True):
            actor.position, actor.room = (round(middle + side * spread), floor - 14), (-185, -tall, 185, 0)
        if self._speech:
            self._speech.detach()
            sheet.attach(self._speech).position = (0, round(TOP - height / 2))
            self._speech.fit(min(width - 24, 730), (self._speaking.position[0] - middle) / zoom * 0.56)
        else:
            sheet.add(Note(app, self.line.note, (0, -FOOT // 2), (width - 24, height - FOOT - 16)))
        right, y = round(min(width / 2, 440)), round(height / 2 - FOOT / 2)
        sheet.attach(Button(app, phrase("Skip"), (right - 252, y), self.back, 164)).cue = "back"
        label = phrase("Next") if self._place + 1 < len(self.cutscene.lines) else phrase("Done")
        self.focus = sheet.attach(Button(app, label, (right - 88, y), self._go_on, 148, main=True))

    def update(self) -> None:
        self._speaking.talking = bool(self._speech and self._speech.talking)

    def _go_on(self) -> None:
        if self._speech and self._speech.unfinished:
            self._speech.finish()
        elif self._place + 1 < len(self.cutscene.lines):
            self._place += 1
            self._begin_line()
            self.arrange(self.app.layout)
        else:
            self.back()

    def release(self, point: Point) -> None:
        self._go_on()

    def back(self) -> None:
        progress.note_seen(self.app, self.cutscene)
        self.app.show("story", at=self.cutscene.id)  # unless `onward` leads on, as a broken level does not
        if self._onward:
            self._onward()

    def key(self, event: KeyEvent) -> bool:
        """A slip of the right button loses nothing."""
        return "mouse" not in event.modifiers and super().key(event)
