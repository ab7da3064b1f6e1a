"""The shop in the garden shed."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from pvz.core import Loading, Node, RenderQueue
from pvz.game import App, Catalogue, Ware, joined, phrase, plural
from pvz.game.ui import Control, Grid, Page, theme

SHED = Path(__file__).parent / "art" / "shop.svg"
# Mods may name a rig by its path, so this one stays where it was released.
KEEPER = Path(__file__).parents[1] / "ui" / "art" / "shopkeeper.toml"
GREETING = (
    phrase("Mrs Loam"),
    phrase("Come in, dear, and mind the worm. Pick anything, and I'll tell you about it."),
)
TALK_SECONDS = 1.6


def for_sale(content: Catalogue) -> list[Ware]:
    """Without those whose plant or mower is off or gone."""
    wares: list[Ware] = list(content.all("ware").values())
    wares.sort(key=lambda ware: not (ware.plant or ware.mower or ware.slots))  # what levels use comes first
    plants, mowers = (None, *content.plants), (None, *content.all("mower"))
    return [ware for ware in wares if ware.plant in plants and ware.mower in mowers]


def is_open(app: App) -> bool:
    player = app.profile
    return bool(
        player and any(ware.is_stocked(player.won, player.purchases) for ware in for_sale(app.content))
    )


def on_show(wares: Sequence[Ware], owned: Sequence[str]) -> list[Ware]:
    """Of wares that follow one another, only the next has a place on the shelf."""
    outgrown = {ware.needs for ware in wares if ware.needs in owned}
    return [ware for ware in wares if ware.id not in outgrown and (not ware.needs or ware.needs in owned)]


class Item(Control):
    """Its position is a little above its shelf."""

    area = (-56, -52, 56, 66)
    cue = ""

    def __init__(self, shop: "Shop", ware: Ware) -> None:
        super().__init__(shop.app, (0, 0), partial(shop.offer, ware))
        self.ware, self._shop = ware, shop

    def update(self) -> None:
        super().update()
        if self.visible:
            lively = self.app.pointed is self
            self.paint(
                self._paint,
                self._shop.state(self.ware),
                self._shop.left(self.ware),
                self.app.ambient if lively else 0,
                self.app.layout.compact,
            )

    def _paint(self, queue: RenderQueue, state: str, left: int, now: float, compact: bool) -> None:
        kit, ware = self.kit, self.ware
        color = theme.SILHOUETTE if state == "unstocked" else (1, 1, 1, 1)
        if ware.picture:
            kit.picture(queue, ware.art, ware.picture, (0, 3), color=color)
            if ware.slots and state != "sold":
                theme.lettering(queue, kit, ware.name.split()[0], (-24, -26), 26, theme.GOLD)
        else:
            theme.portrait(queue, self.app.close_up, ware.art, (-54, -52, 54, 44), 1.1, now, color=color)
        if left:
            theme.lettering(queue, kit, str(left), (52, 26), 20, theme.GOLD, side=1)
        size, tag = (20, 1.2) if compact else (17, 1)
        if state == "sold":
            kit.picture(queue, theme.WARES, "sold_out", (0, 54), scale=0.85 * tag)
            theme.label(queue, kit, phrase("Yours"), (0, 56), 76 * tag, size, theme.CREAM)
            return
        kit.picture(queue, theme.WARES, "price_tag", (0, 54), scale=tag)
        if state == "unstocked":
            theme.piece(queue, kit, "lock", (-14 * tag, 52), scale=0.42 * tag)
            theme.label(queue, kit, ware.after or "", (17 * tag, 53), 42 * tag, size, theme.BROWN)
        else:
            ink = theme.WARNING if state == "dear" else theme.GREEN
            theme.label(queue, kit, phrase("{price}", price=ware.price), (6 * tag, 53), 66 * tag, size, ink)


class Shop(Page):
    """The shelves and the keeper are part of the picture. Only the words and buttons are magnified."""

    id = "shop"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        kit, rigs = app.kit, (ware.art for ware in for_sale(app.content) if not ware.picture)
        scenery = kit.scenery(SHED).loading(kit.view)
        return Loading(scenery, theme.loading(kit), kit.loading([KEEPER]), app.close_up.loading(rigs))

    def __init__(self, app: App, ware: str = "", back_to: str = "title") -> None:
        """It opens at the shelf of a `ware`, and leads back to a screen."""
        super().__init__(app)
        self._first, self._back_to = ware, back_to
        player = app.player()
        assert player
        self._player = player
        self.scenery.paint(self.kit.backdrop, SHED)
        self._keeper, self._speech = self.add(Node((140, 565), z=-1)), self.add(Node())
        self._counted = float(player.count("coins"))
        self._shelves: Grid | None = None
        self._subject: Ware | None = None
        self._say(*GREETING)
        app.audio.music("choose")

    def build(self, width: float, height: float) -> None:
        layout = self.app.layout
        self.header()
        self._purse = self.sheet.add(Node((round(width / 2 - 150), round(28 - height / 2))))
        left, self._zoom = max(layout.safe[0], -200) + 6, min(layout.zoom, 1.3)
        self._speech.position = (round((left + 270) / 2), 236)
        self._bubble = (270 - left) / self._zoom
        self._stock()
        for item in self._items:
            if self._shelves and item.ware.id == self._first:
                self._shelves.show(item)
                self.focus = item

    def back(self) -> None:
        self.app.show(self._back_to)

    def _stock(self, keep: int = 0) -> None:
        if self._shelves:
            self._shelves.detach()
        wares = on_show(for_sale(self.app.content), list(self._player.purchases))
        self._items = [Item(self, ware) for ware in wares]
        self._shelves = self.attach(Grid(self.app, (342, 196), self._items, (4, 3), (119, 125), (178, 366)))
        layout = self.app.layout
        if layout.compact:
            self._shelves.pager.position = self._shelves.to_local((500, layout.safe[1] + 28 * layout.zoom))
            self._shelves.pager.scale = layout.zoom
        if self._items:
            self._shelves.show(self._items[keep])
            self.focus = self._items[keep]

    def left(self, ware: Ware) -> int:
        """How many uses of it the player still has."""
        return max(self._player.owned(ware.id) * ware.uses - self._player.count(f"used:{ware.id}"), 0)

    def state(self, ware: Ware) -> str:
        player = self._player
        if player.owned(ware.id) and not ware.uses:
            return "sold"
        if not ware.is_stocked(player.won, player.purchases):
            return "unstocked"
        return "dear" if ware.price > player.count("coins") else "affordable"

    def _say(self, heading: str, words: str, mood: str = "talk") -> None:
        self._said, self._mood, self._spoke = (heading, words), mood, self.app.now
        self.app.audio.play("keeper")

    def _paint_speech(self, queue: RenderQueue, heading: str, words: str, width: float) -> None:
        """It grows upwards from the keeper's hat."""
        kit = self.kit
        lines = min(kit.text.measure(words, theme.SMALL, width - 28)[1], 5 * theme.LINE)
        theme.paper(queue, kit, width, lines + 46, (0, -23 - lines / 2))
        theme.piece(queue, kit, "speech_tail", (width / 2 - 84, -4))
        theme.label(queue, kit, heading, (0, -26 - lines), width - 28, 17, theme.GREEN)
        theme.paragraph(queue, kit, words, (0, -14 - lines / 2), (width - 28, lines))

    def _describe(self, ware: Ware) -> None:
        if self.state(ware) == "unstocked":
            words = phrase("It is on order. Ask me again when you have won level {level}.", level=ware.after)
            self._say(phrase("Not yet, dear"), words)
        else:
            self._say(ware.name, ware.about)

    def offer(self, ware: Ware) -> None:
        state, self._subject = self.state(ware), ware
        self.app.audio.play("click" if state == "affordable" else "refused")
        if state == "dear":
            words = phrase(
                "You are {coins} short, dear. Those sleepwalkers have holes in their pockets.",
                coins=ware.price - self._player.count("coins"),
            )
            self._say(ware.name, words)
        elif state == "sold":
            self._say(ware.name, phrase("That one is yours already, and I never take anything back."))
        elif state == "unstocked":
            self._describe(ware)
        else:  # a finger cannot hover, so the question says what it is
            price = plural(
                "Buy {ware} for {count} coin?", "Buy {ware} for {count} coins?", ware.price, ware=ware.name
            )
            question = joined("\n", (price, ware.about))
            self.app.push("confirm", question=question, verb=phrase("Buy"), action=partial(self._sell, ware))

    def _sell(self, ware: Ware) -> None:
        place = [item.ware for item in self._items].index(ware)
        if self._player.buy(ware.id, ware.price):
            self.app.audio.play("bought")
            self._stock(place)
            self._subject = self._items[place].ware
            if ware.plant or ware.mower or ware.slots:
                words = phrase("A lovely choice! It will be there from your next level on.")
            else:
                words = phrase("A lovely choice! I'll send the worm round with it.")
            self._say(ware.name, words, "happy")
        else:  # another copy of the game has bought it, or spent the coins
            self._stock(place)
            self.offer(ware)

    def update(self) -> None:
        app, pointed = self.app, self.app.pointed
        pleased = self._mood == "happy" and app.now < self._spoke + TALK_SECONDS
        if isinstance(pointed, Item) and pointed.ware is not self._subject and not pleased:
            self._subject = pointed.ware
            self._describe(pointed.ware)
        since = app.now - self._spoke
        self._speech.scale = self._zoom * (0.9 + 0.1 * theme.pop(since, 0.2))
        self._speech.paint(self._paint_speech, *self._said, self._bubble)
        mood = self._mood if since < TALK_SECONDS else "idle"
        self._keeper.paint(self.kit.figure, KEEPER, (0, 0), 0 if app.gentle else since, mood)
        self._counted = theme.approach(self._counted, self._player.count("coins"), app.elapsed, 9)
        self._purse.paint(theme.purse, self.kit, round(self._counted))
