"""The shop in the garden shed."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game import App, Catalogue, Ware
from pvz.game.ui import Backdrop, Button, Control, Grid, theme

SHED = Path(__file__).parent / "art" / "shop.svg"
# Mods may name a rig by its path, so this one stays where it was released.
KEEPER = Path(__file__).parents[1] / "ui" / "art" / "shopkeeper.toml"
GREETING = "Mrs Loam\nCome in, dear, and mind the worm. Point at anything, and I'll tell you about it."
TALK_SECONDS = 1.6


def for_sale(content: Catalogue) -> list[Ware]:
    """Without those whose plant or mower is off or gone."""
    wares: list[Ware] = list(content.all("ware").values())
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
            self.paint(self._paint, self._shop.state(self.ware), self.app.now if lively else 0)

    def _paint(self, queue: RenderQueue, state: str, now: float) -> None:
        kit, ware = self.kit, self.ware
        color = theme.SILHOUETTE if state == "unstocked" else (1, 1, 1, 1)
        if ware.picture:
            kit.picture(queue, ware.art, ware.picture, (0, 3), color=color)
            if ware.slots and state != "sold":
                theme.lettering(queue, kit, ware.name.split()[0], (-24, -26), 26, theme.GOLD)
        else:
            theme.portrait(queue, self.app.close_up, ware.art, (-54, -52, 54, 44), 1.1, now, color=color)
        if state == "sold":
            kit.picture(queue, theme.WARES, "sold_out", (0, 54), scale=0.85)
            theme.words(queue, kit, "Yours", (0, 56), color=theme.CREAM)
        else:
            kit.picture(queue, theme.WARES, "price_tag", (0, 54))
            price = f"after {ware.after}" if state == "unstocked" else f"{ware.price:,}"
            ink = {"dear": theme.RED, "unstocked": theme.BROWN}.get(state, theme.GREEN)
            theme.words(queue, kit, price, (6, 53), 13 if state == "unstocked" else 17, ink)


class Shop(Backdrop):
    id = "shop"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        player = app.player()
        assert player
        self._player = player
        self.scenery.paint(self.kit.picture, SHED)
        self._keeper, self._speech = self.add(Node((140, 565))), self.add(Node((142, 172)))
        self._purse = self.add(Node((300, 562)))
        self._counted = float(player.count("coins"))
        self._shelves: Grid | None = None
        self._subject: Ware | None = None
        self.attach(Button(app, "Leave", (700, 566), self._go, 170))
        self._stock()
        self._say(GREETING)
        app.audio.music("choose")

    def _stock(self, keep: int = 0) -> None:
        if self._shelves:
            self._shelves.detach()
        wares = on_show(for_sale(self.app.content), list(self._player.purchases))
        self._items = [Item(self, ware) for ware in wares]
        self._shelves = self.attach(Grid(self.app, (342, 196), self._items, (4, 3), (119, 125)))
        self._shelves.turn(keep // 12)
        if self._items:
            self.focus = self._items[keep]

    def state(self, ware: Ware) -> str:
        player = self._player
        if player.owned(ware.id):
            return "sold"
        if not ware.is_stocked(player.won, player.purchases):
            return "unstocked"
        return "dear" if ware.price > player.count("coins") else "affordable"

    def _say(self, words: str, mood: str = "talk") -> None:
        self._mood, self._spoke = mood, self.app.now
        self._speech.paint(self._paint_speech, words)
        self.app.audio.play("keeper")

    def _paint_speech(self, queue: RenderQueue, words: str) -> None:
        kit, (heading, _, body) = self.kit, words.partition("\n")
        theme.strip(queue, kit, "sheet", 268)
        theme.piece(queue, kit, "speech_tail", (50, 44))
        theme.words(queue, kit, theme.shortened(kit, heading, 17, 230), (0, -32), 17, theme.GREEN)
        theme.words(queue, kit, theme.shortened(kit, body, theme.SMALL, 640), (0, 9), width=240)

    def _describe(self, ware: Ware) -> None:
        waiting = f"Not yet, dear\nIt is on order. Ask me again when you have won level {ware.after}."
        self._say(waiting if self.state(ware) == "unstocked" else f"{ware.name}\n{ware.about}")

    def offer(self, ware: Ware) -> None:
        state, self._subject = self.state(ware), ware
        self.app.audio.play("click" if state == "affordable" else "refused")
        if state == "affordable":
            question = f"Buy {theme.shortened(self.kit, ware.name, 20, 400)} for {ware.price:,} coins?"
            self.app.push("confirm", question=question, verb="Buy", action=partial(self._sell, ware))
        elif state == "dear":
            short = ware.price - self._player.count("coins")
            self._say(
                f"{ware.name}\nYou are {short:,} short, dear. Those sleepwalkers have holes in their pockets."
            )
        elif state == "sold":
            self._say(f"{ware.name}\nThat one is yours already, and I never take anything back.")
        else:
            self._describe(ware)

    def _sell(self, ware: Ware) -> None:
        place = [item.ware for item in self._items].index(ware)
        if self._player.buy(ware.id, ware.price):
            self.app.audio.play("bought")
            self._stock(place)
            self._subject = self._items[place].ware
            self._say(f"{ware.name}\nA lovely choice! It will be there from your next level on.", "happy")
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
        self._speech.scale = 0.9 + 0.1 * theme.pop(since, 0.2)
        self._keeper.paint(
            self.kit.figure, KEEPER, (0, 0), since, self._mood if since < TALK_SECONDS else "idle"
        )
        self._counted = theme.approach(self._counted, self._player.count("coins"), app.elapsed, 9)
        self._purse.paint(theme.purse, self.kit, round(self._counted))

    def _go(self) -> None:
        self.app.show("title")

    def key(self, event: KeyEvent) -> bool:
        if event.key == "escape":
            self.app.audio.play("back")
            self._go()
        return event.key == "escape"
