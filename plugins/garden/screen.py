"""The garden's screen: its places along the top, tools to the left, and supplies to the right."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pvz.core import KeyEvent, Loading, Node, RenderQueue
from pvz.game import App, Layout, Point, phrase
from pvz.game.ui import Button, Control, Page, theme
from pvz.plugins.garden.beds import PROPS, SPROUT, Bed, rigs_of
from pvz.plugins.garden.growing import GREENHOUSE, NIGHT, TREE, WATER, Garden
from pvz.plugins.garden.residents import OLD_NOD, SNAIL, Snail, Tree
from pvz.plugins.garden.sayings import TOOL_WORDS
from pvz.plugins.garden.visit import Visit
from pvz.plugins.garden.wares import ART, TOOLS, WARES

BACKDROPS = {
    GREENHOUSE: ART / "greenhouse.svg",
    NIGHT: ART / "night.svg",
    WATER: ART.parents[1] / "mini_games" / "tank" / "art" / "tank.svg",
    TREE: ART / "hill.svg",
}
SIDE, FOOTER = 56, 52  # the room for the tools, and for the words


class Token(Control):
    """A place, a tool or a supply. It has a lock while the player has none, and a tick while it is in use."""

    area = (-23, -23, 23, 23)

    def __init__(self, app: App, visit: Visit, thing: str, at: Point, action: Callable[[], object]) -> None:
        super().__init__(app, at, action)
        self._visit, self.thing = visit, thing
        self._counted = thing == "treat" or (thing in WARES and WARES[thing].uses > 0)
        name = WARES[thing].name if thing in WARES else phrase("Greenhouse")
        self.tooltip = TOOL_WORDS[thing][0] if thing in TOOL_WORDS else name

    def update(self) -> None:
        super().update()
        visit = self._visit
        self.paint(self._paint, visit.stock(self.thing), self.thing in (visit.place, visit.tool))

    def _paint(self, queue: RenderQueue, stock: int, chosen: bool) -> None:
        self.kit.picture(queue, PROPS, "token", color=theme.GOLD if chosen else (1, 1, 1, 1))
        self.kit.picture(queue, TOOLS, self.thing, scale=0.48, grey=0 if stock else 0.85)
        if chosen:
            theme.piece(queue, self.kit, "tick", (-13, 14), scale=0.8)
        if self._counted:
            theme.lettering(queue, self.kit, str(stock), (22, 13), theme.SMALL, side=1)
        elif not stock:
            theme.piece(queue, self.kit, "lock", (13, 12), scale=0.4)


class GardenScreen(Page):
    id = "garden"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        kit, pots = app.kit, app.profile.data(Garden).pots if app.profile else ()
        places = [
            each for each in BACKDROPS if each == GREENHOUSE or (app.profile and app.profile.owned(each))
        ]
        return Loading(
            *(kit.scenery(BACKDROPS[place]).loading(kit.view) for place in places),
            theme.loading(kit),
            kit.loading([OLD_NOD] if TREE in places else []),
            kit.interface_art.loading(PROPS, "token"),
            kit.interface_art.loading(TOOLS, "water"),
            kit.loading([SPROUT, SNAIL, *(rig for pot in pots for rig in rigs_of(app, pot))]),
        )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        player = app.player()
        assert player
        self.visit, self._built = Visit(app, player), ""
        self._counted = float(player.count("coins"))
        app.audio.music("garden")

    def build(self, width: float, height: float) -> None:
        app, visit, attach = self.app, self.visit, self.sheet.attach
        left, top, right, bottom = (round(each / 2) for each in (-width, -height, width, height))
        self._built = visit.place
        self.scenery.paint(self._paint_backdrop, visit.place)
        box = left + SIDE, top + self.HEADER, right - SIDE, bottom - FOOTER
        if visit.place == TREE:
            self.focus, supplies = attach(Tree(app, visit, box)), ["tree_food"]
        else:
            bed, supplies = attach(Bed(app, visit, box)), ["compost", "perfume", "music_box"]
            self.focus = bed.spots[min((pot.spot for pot in visit.pots), default=0)]
            if visit.stock("snail"):
                attach(Snail(app, visit, bed, (right - 30, bottom - FOOTER - 12)))
            for row, (tool, (_, words)) in enumerate(TOOL_WORDS.items()):
                attach(
                    Token(app, visit, tool, (left + 30, 50 * row - 90), partial(visit.take_up, tool, words))
                )
        for row, ware in enumerate(supplies):
            attach(Token(app, visit, ware, (right - 30, 50 * row - 90), partial(self._shop, ware)))
        self.header()
        self._tabs = {
            place: attach(
                Token(app, visit, place, (left + 166 + 50 * index, top + 28), partial(visit.go, place))
            )
            for index, place in enumerate(BACKDROPS)
        }
        if "shop" in app.content.all("screen"):
            attach(Button(app, phrase("Shop"), (right - 248, top + 28), partial(self._shop, "compost"), 120))
        self._purse = self.sheet.add(Node((right - 150, top + 28)))
        self._slip, self._slip_width = self.sheet.add(Node((0, bottom - 27))), min(width - 16, 760)

    def arrange(self, layout: Layout) -> None:
        on_tab = self._built and self.focus in self._tabs.values()
        super().arrange(layout)
        if on_tab:
            self.focus = self._tabs[self.visit.place]

    def _shop(self, ware: str) -> None:
        if "shop" in self.app.content.all("screen"):
            self.app.show("shop", ware=ware, back_to=self.id)

    def _paint_backdrop(self, queue: RenderQueue, place: str) -> None:
        self.kit.backdrop(queue, BACKDROPS[place], night=place == NIGHT)

    def _paint_words(self, queue: RenderQueue, words: str, width: float) -> None:
        theme.paper(queue, self.kit, width, 46)
        theme.paragraph(queue, self.kit, words, (0, -1), (width - 36, 38), 17)

    def key(self, event: KeyEvent) -> bool:
        visit = self.visit
        if event.key in ("pageup", "pagedown"):
            places = [place for place in BACKDROPS if visit.stock(place)]
            visit.go(places[(places.index(visit.place) + (event.key == "pagedown") * 2 - 1) % len(places)])
            self.app.audio.play("page")
        elif event.key == "escape" and visit.tool != "water" and visit.place != TREE:
            visit.take_up("water", TOOL_WORDS["water"][1])
        else:
            return super().key(event)
        return True

    def update(self) -> None:
        app, visit = self.app, self.visit
        visit.update()
        if visit.place != self._built:
            self.arrange(app.layout)
        self._counted = theme.approach(self._counted, visit.profile.count("coins"), app.elapsed, 9)
        self._purse.paint(theme.purse, self.kit, round(self._counted))
        self._slip.paint(self._paint_words, visit.words, self._slip_width)

    def leave(self) -> None:
        self.visit.leave()
