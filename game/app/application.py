"""The stack of screens, and the way that input finds a widget."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from pvz.core import (
    CloseEvent,
    DropEvent,
    Event,
    GamepadEvent,
    KeyEvent,
    Layer,
    Loading,
    PointerEvent,
    Renderer,
    RenderQueue,
    TextEvent,
    WindowEvent,
)
from pvz.core.errors import warn
from pvz.game import blame
from pvz.game.app.actions import Action, Bindings, Device
from pvz.game.app.languages import Languages
from pvz.game.app.layout import Layout
from pvz.game.app.menus import MenuEntry
from pvz.game.app.modding import Mods
from pvz.game.app.pointers import Contact, Pointers
from pvz.game.app.presses import Presses
from pvz.game.app.waiting import LOAD_SECONDS, Waiting
from pvz.game.app.widget import Overlay, Point, Screen, Widget
from pvz.game.storage import Profile, Settings, Store
from pvz.game.storage.profile import MAX_NAME
from pvz.game.view.kit import Kit
from pvz.game.words import phrase

if TYPE_CHECKING:
    from pvz.game.audio.system import Audio
    from pvz.game.rules.catalogue import Catalogue

LARGER_TEXT = 1.2
FADE_SECONDS = 0.18
SETTLE_SECONDS = 1.0  # for which a still screen is drawn after input, so that it can finish reacting


class App:
    """One running game. It keeps no time of its own: `_update` says how much has passed."""

    def __init__(
        self,
        renderer: Renderer,
        content: Catalogue,
        audio: Audio,
        store: Store | None = None,
        language: str | None = None,
    ) -> None:
        # What it runs on. A scene has no `store`.
        self.renderer, self.content, self.audio, self.store = renderer, content, audio, store
        self._defaults = Settings()
        self.layout = self._fit_layout()  # the room that the interface has
        self.kit = Kit(renderer, magnified=self.layout.zoom)  # the loaded art
        self.close_up = Kit(renderer, zoom=2)  # the same, fine enough for twice the size
        self.screens: list[Screen] = []  # the last is in front
        self.now = 0.0  # seconds since it started
        self.elapsed = 0.0  # since the previous frame
        self.fade = 0.0  # 1 is black
        self.pointer: Point = (-1, -1)  # where that is
        self.hovered: Widget | None = None  # under the pointer
        self.pressed: Widget | None = None  # that the button went down on
        self.contact: Contact | None = None  # the finger or button that is down and acted last
        self.keyboard = False  # whether the player last steered by keys or a gamepad
        self.device: Device = "mouse"  # that the player used last
        self.notices: list[str] = []  # waiting to be shown
        self.seed: int | None = None  # for every level; None draws a new one each time
        self.mods: Mods | None = None  # unless it only shows a scene or a replay
        self._running = True
        self._hidden = False
        self._calm_system = bool(store) and renderer.platform.reduced_motion()
        self._stepwise = False  # whether art is loaded ahead over several frames, rather than as it is drawn
        self._load_until = 0.0  # by the real clock: when this frame's share of loading is spent
        self._faced: Screen | None = None  # the screen that this frame's first input found
        self._next: tuple[type[Screen], dict[str, Any]] | None = None
        self._awake_until = SETTLE_SECONDS
        self._pointers, self._presses = Pointers(self), Presses(self)
        self._overlays = Widget(self)
        self.languages = Languages(self, language)  # that it can speak
        overlays: list[type[Overlay]] = list(content.all("overlay").values())
        for overlay in sorted(overlays, key=lambda each: each.order):
            self._add_overlay(overlay)

    @property
    def settings(self) -> Settings:
        """The options."""
        return self.store.settings if self.store else self._defaults

    @property
    def profile(self) -> Profile | None:
        """The player, unless nobody has played yet."""
        return self.store.profile if self.store else None

    @property
    def pointed(self) -> Widget | None:
        """The widget under the pointer or, for a player on the keyboard, in focus."""
        return self.screens[-1].focus if self.keyboard else self.hovered

    @property
    def contacts(self) -> Collection[Contact]:
        """Every finger that is down, or the mouse while its left button is."""
        return self._pointers.down.values()

    @property
    def bindings(self) -> Bindings:
        """The keys and buttons of the actions."""
        return Bindings(self.content.all("action"), self.settings)

    @property
    def gentle(self) -> bool:
        """Whether to keep motion and flashing down, as the player or else the system asks."""
        return self.settings.reduced_flashing or self._calm_system

    @property
    def ambient(self) -> float:
        """The time for what moves only as ornament: `now`, but always 0 while `gentle`."""
        return 0 if self.gentle else self.now

    @property
    def progress(self) -> float | None:
        """How much of the next screen's art is loaded, from 0 to 1; None while none is awaited."""
        return next((each.work.progress for each in self.screens if isinstance(each, Waiting)), None)

    @property
    def _idle(self) -> bool:
        """Whether frames can stop until the next event."""
        return self._hidden or (self.screens[-1].still and self.now > self._awake_until and not self._next)

    def change_settings(self, **changes: object) -> None:
        """Store new values for fields of `settings`, and put them into effect."""
        if self.store:
            self.store.change_settings(**changes)
        self.audio.set_volumes(music=self.settings.music_volume, effects=self.settings.sound_volume)
        if "fullscreen" in changes:
            self.renderer.fullscreen = bool(changes["fullscreen"])
        self.languages._follow(chosen="language" in changes)

    def player(self) -> Profile | None:
        """The profile to play under. The first game makes one, which the player can rename."""
        if self.store and not self.store.profile:
            name = self.kit.say(phrase("Player")).strip()
            self.store.create_profile(name if name.isprintable() and 0 < len(name) <= MAX_NAME else "Player")
        return self.profile

    def menu(self, name: str) -> list[MenuEntry]:
        """The entries that a menu has now, in order."""
        entries: list[MenuEntry] = list(self.content.all("menu_entry").values())
        shown = [entry for entry in entries if name in entry.menus and entry.shown(self)]
        return sorted(shown, key=lambda entry: entry.order)

    def hint(self, action: str) -> str:
        """The name of an action's key or button on the `device`, or "" if it has none there."""
        found = self.content.all("action").get(action)
        if not found or self.device == "touch":
            return ""
        return self.bindings.name(found, "buttons" if self.device == "gamepad" else "keys")

    def perform(self, action: str) -> bool:
        """Offer an action to the widgets, as its key would, and say whether one used it."""
        return self._offer([self.content.find("action", action)])

    def new_seed(self) -> int:
        """A seed for a level that is about to start."""
        return secrets.randbits(32) if self.seed is None else self.seed

    def wake(self, seconds: float = SETTLE_SECONDS) -> None:
        """Keep frames coming for a while, even on a still screen."""
        self._awake_until = max(self._awake_until, self.now + seconds)

    def load(self, work: Loading) -> bool:
        """Do this frame's share of some loading. True once all is done."""
        if self._stepwise:
            self.wake()
            self._load_until = self._load_until or time.perf_counter() + LOAD_SECONDS
            left = self._load_until - time.perf_counter()
            return work.done or (left > 0 and work.advance(left))
        work.finish()
        return True

    def show(self, screen: str, /, **arguments: Any) -> None:
        """Fade out, close every screen, and open this one."""
        self._next = self.content.find("screen", screen), arguments
        if not self.screens:
            self._change_screen()

    def push(self, screen: str, /, **arguments: Any) -> None:
        """Open a screen over the present one."""
        self._open(self.content.find("screen", screen), arguments)

    def _open(self, screen: type[Screen], arguments: dict[str, Any]) -> None:
        make: Callable[[], Screen] = partial(screen, self, **arguments)
        if self._stepwise and not (work := screen.art_ahead(self, arguments)).advance(LOAD_SECONDS):
            make = partial(Waiting, self, work, make)
        self._place(make, len(self.screens))

    def _place(self, make: Callable[[], Screen], depth: int) -> None:
        """At a `depth`, since a screen that opens a dialog at once pushes it before it is added itself."""
        self.screens.insert(depth, make())
        self._let_go()

    def pop(self) -> None:
        """Close the screen in front."""
        self.screens.pop().leave()
        self._let_go()

    def _let_go(self) -> None:
        """What was pressed for one screen does nothing on the next."""
        self._pointers.forget()
        self._presses.forget()
        self.wake()

    def _add_overlay(self, overlay: type[Overlay]) -> None:
        try:
            self._overlays.attach(overlay(self))
        except BaseException as error:
            plugin = blame.culprit(self.content, error)
            if not (plugin and self.store):
                raise
            warn(blame.report(self.content, plugin, error, self.store.folder).replace("\n", ". "))
            self.notices.append(
                phrase("The plugin {plugin} failed, and its overlay is left out", plugin=plugin.name)
            )

    def _drop_overlays(self, classes: Collection[object]) -> bool:
        """Take away the overlays of these classes, and say whether there were any."""
        dropped = [each for each in self._overlays.widgets if type(each) in classes]
        for overlay in dropped:
            overlay.detach()
        return bool(dropped)

    def quit(self) -> None:
        """End the game after this frame."""
        self._running = False

    def _close(self) -> None:
        while self.screens:
            self.pop()

    def _handle(self, event: Event) -> None:
        self.wake()
        if isinstance(event, CloseEvent):
            self.quit()
        elif isinstance(event, WindowEvent):
            if event.change in ("hidden", "shown"):
                self._hidden = event.change == "hidden"
            elif event.change == "focused":
                self._calm_system = self.renderer.platform.reduced_motion()
            if event.change in ("hidden", "unfocused"):
                self._interrupt()
        elif isinstance(event, PointerEvent):
            self._pointers.handle(event)
        elif isinstance(event, KeyEvent):
            self._presses.key(event)
        elif isinstance(event, GamepadEvent):
            self._presses.pad(event)
        elif isinstance(event, DropEvent):
            any(widget.drop(event.path) for widget in list(self._widgets()))
        elif isinstance(event, TextEvent) and self._is_meant():
            for widget in list(self._widgets()):
                widget.type(event.text)

    def _interrupt(self) -> None:
        if not self._next:
            self.screens[-1].interrupt()

    def _is_meant(self) -> bool:
        """Whether input is for the screen in front, and not for one that has gone or is yet to be seen."""
        self._faced = self._faced or self.screens[-1]
        return not self._next and self.fade < 1 and self._faced is self.screens[-1]

    def _fit_layout(self) -> Layout:
        return Layout._of(self.renderer, LARGER_TEXT if self.settings.larger_text else 1)

    def _load(self) -> None:
        for depth, waiting in enumerate(self.screens):
            if isinstance(waiting, Waiting):
                if waiting.work.done:  # a frame later than its last step, so that no frame does both
                    self.screens.remove(waiting)
                    self._place(waiting.make, depth)
                    if waiting.interrupted:
                        self.screens[-1].interrupt()
                else:
                    waiting.work.advance(LOAD_SECONDS)
                return

    def _update(self, seconds: float) -> None:
        self.now, self.elapsed, self._faced = self.now + seconds, seconds, None
        step, self._load_until = seconds / FADE_SECONDS, 0
        hidden = isinstance(self.screens[0], Waiting)
        if self._next and self.fade >= 1:
            self._change_screen()
        else:
            self._load()
        hidden |= isinstance(self.screens[0], Waiting)
        self.fade = 1 if hidden else min(max(self.fade + (step if self._next else -step), 0), 1)
        if (layout := self._fit_layout()) != self.layout:
            self.layout, self.kit._magnified = layout, layout.zoom
        if self.kit._rescale() | self.close_up._rescale():
            self._repaint()
        if self.kit.resizing or self.close_up.resizing:
            self.wake()
        if self.mods:
            self.mods._update()
        if self.store:
            self.notices += self.store.take_notices()
        self._pointers.update()
        self._presses.update()
        top = None
        while top is not self.screens[-1]:  # a screen may open another as it is updated
            top = self.screens[-1]
            _update_tree(top)
        if self.device == "gamepad" or (self.keyboard and self.screens[-1].focus):
            self.screens[-1]._keep_focus()
        for beneath in self.screens[:-1]:
            _arrange_tree(beneath)
        _update_tree(self._overlays)

    def _repaint(self) -> None:
        for widget in (*self.screens, self._overlays):
            widget.repaint()

    def draw(self, queue: RenderQueue) -> None:
        """Fill a queue with all that is on show."""
        top = self.screens[-1]
        if top.dialog:
            for screen in [each for each in self.screens if not each.dialog][-1:]:
                screen.draw(queue)
        top.draw(queue)
        self._overlays.draw(queue, layer=Layer.UI)

    def _change_screen(self) -> None:
        assert self._next
        (screen, arguments), self._next = self._next, None
        if self.screens:
            self._close()
            self.kit._release()
            self.close_up._release()
            self._overlays.repaint()
        if "world" in arguments:
            self.content = arguments["world"].content
        elif self.mods and not arguments:  # a level, say, would be of the content before
            self.content = self.mods.content
        self.languages._follow()
        self._open(screen, arguments)
        _update_tree(self.screens[0])

    def _widgets(self) -> Iterator[Widget]:
        yield from self._overlays.shown()
        yield from self.screens[-1].shown()

    def _offer(
        self, actions: Sequence[Action], key: str = "", modifiers: frozenset[str] = frozenset()
    ) -> bool:
        """Each widget, from the front, may take a press: as its key, its actions, or what they stand for."""
        itself = [KeyEvent(key, True, modifiers)] if key else []
        stood_for = [
            KeyEvent(each.stands_for, True, modifiers) for each in actions if each.stands_for not in ("", key)
        ]
        for widget in list(self._widgets()):
            if (
                any(map(widget.key, itself))
                or any(widget.perform(action.id) for action in actions)
                or any(map(widget.key, stood_for))
            ):
                return True
        if any(action.id == "fullscreen" for action in actions):
            self.change_settings(fullscreen=not self.renderer.fullscreen)
        elif any(map(self.screens[-1]._move_focus, itself + stood_for)):
            self.keyboard = True
            self.audio.play("hover")
        else:
            return False
        return True


def _arrange_tree(screen: Screen) -> None:
    """A screen that stands still under a dialog follows the view's shape all the same."""
    if screen._arranged is not screen.app.layout:
        elapsed, screen.app.elapsed = screen.app.elapsed, 0
        _update_tree(screen)
        screen.app.elapsed = elapsed


def _update_tree(widget: Widget) -> None:
    if widget._arranged is not widget.app.layout:
        widget._arranged = widget.app.layout
        widget.arrange(widget.app.layout)
    widget.update()
    for child in tuple(widget.widgets):
        _update_tree(child)
