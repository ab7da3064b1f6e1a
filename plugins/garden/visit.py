"""One stay in the garden: the player's deeds, what is said of them, and the coins that lie about."""

import math
import random
from collections.abc import Callable
from functools import partial

from pvz.game import App, Profile, phrase, plural
from pvz.plugins.garden import growing
from pvz.plugins.garden.growing import GREENHOUSE, GROWN, MINUTE, SHAPES, Garden, Pot
from pvz.plugins.garden.sayings import TIPS, WELCOMES
from pvz.plugins.garden.wares import WARES

SILVER, GOLD = 10, 50
MOST_LYING = 5  # coins beside one pot


class Visit:
    def __init__(self, app: App, profile: Profile) -> None:
        self._app, self.profile = app, profile
        self.garden, self.now = profile.data(Garden), growing.now()
        self.place, self.tool = GREENHOUSE, "water"
        self.words = WELCOMES[GREENHOUSE]
        self.carried: int | None = None  # the number of the pot in the glove
        self.lying: dict[int, tuple[int, ...]] = {}  # coins, by the number of the pot that dropped them
        self.deeds: list[
            tuple[float, int, str, int]
        ] = []  # to show: when, at which spot, the tool and the pay
        self._told = -1, ""  # the number of the last pot that was described, and the words
        self._next_coin: dict[int, float] = {}
        self._began, self._rng = app.now, random.Random()
        self._unpack()
        if waiting := sum(not pot.place for pot in self.garden.pots):
            self.words = plural(
                "{count} sprout is waiting for room. Sell or move a plant.",
                "{count} sprouts are waiting for room. Sell or move a plant.",
                waiting,
            )

    @property
    def pots(self) -> list[Pot]:
        return [pot for pot in self.garden.pots if pot.place == self.place]

    def stock(self, thing: str) -> int:
        """How much the player has of a ware or of treats. What is neither is free."""
        if thing in WARES:
            return self.garden.left(thing, self.profile.purchases)
        return self.garden.treats if thing == "treat" else 1

    def name(self, pot: Pot) -> str:
        kind = self._app.content.plants.get(pot.plant)
        return kind.name if kind and pot.size else phrase("The sprout")

    def update(self) -> None:
        if (now := growing.now()) != self.now:
            self.now, self.garden = now, self.profile.data(Garden)
            self._drop_coins()
            for pot in self.pots:
                if self._told == (pot.number, self.words):
                    self.tell_of(pot)

    def tell_of(self, pot: Pot) -> None:
        """The words keep up with it until there are others."""
        self.words = self._describe(pot)
        self._told = pot.number, self.words

    def go(self, place: str) -> None:
        if self._has(place):
            if self.carried is not None and not self.stock("barrow"):
                self.carried = None
            self.place, self.words, self.deeds = place, WELCOMES[place], []

    def take_up(self, tool: str, words: str) -> None:
        if self._has(tool):
            self.tool, self.carried, self.words = tool, None, words

    def choose(self, spot: int) -> None:
        """Use the tool in hand on a spot of this garden."""
        pot = self.garden.at(self.place, spot)
        carried = next((each for each in self.garden.pots if each.number == self.carried), None)
        if carried:
            self._put_down(carried, spot)
        elif not pot:
            self.words = phrase(
                "Room for a plant. After level 5-10, zombies drop sprouts and the shop sells them."
            )
        elif pot.number in self.lying:
            self.gather(pot)
        elif self.tool == "glove":
            self.carried, self.words = pot.number, phrase("Now choose where it goes.")
            self._app.audio.play("garden_pot")
        elif self.tool == "sell":
            question = plural(
                "{plant} fetches {count} coin. Sell it?",
                "{plant} fetches {count} coins. Sell it?",
                pot.price,
                plant=self.name(pot),
            )
            self._app.push("confirm", question=question, verb=phrase("Sell"), action=partial(self._sell, pot))
        elif self.tool == "treat":
            self._treat(pot)
        else:
            self._tend(pot)

    def gather(self, pot: Pot) -> None:
        coins = sum(self.lying.pop(pot.number))
        self._do(lambda garden: garden.earn(coins), "coin", pot.spot)

    def leave(self) -> None:
        """Coins that still lie about are the player's."""
        coins, self.lying = sum(map(sum, self.lying.values())), {}
        if coins:
            self._change(lambda garden: garden.earn(coins))

    def wake_snail(self) -> None:
        now, treat = self.now, self.tool == "treat"
        self._do(lambda garden: garden.wake_snail(now, treat), "snail")
        self.words = plural(
            "The snail will gather coins for {count} minute.",
            "The snail will gather coins for {count} minutes.",
            math.ceil(self.garden.snail.left(now) / MINUTE),
        )

    def feed_tree(self) -> None:
        owned = self.profile.purchases
        if self._has("tree_food") and self._do(lambda garden: garden.feed_tree(owned), "tree_food", 0):
            self.words = TIPS[(self.garden.height - 1) % len(TIPS)]

    def _describe(self, pot: Pot) -> str:
        name, wish = self.name(pot), pot.wish(self.now)
        if pot.homesick:
            home = WARES[pot.home].name
            return phrase("{plant} will grow no more until it is moved to the {home}.", plant=name, home=home)
        if wish == "water":
            return phrase("{plant} is thirsty.", plant=name)
        if wish:
            return phrase("{plant} asks for: {ware}", plant=name, ware=WARES[wish].name)
        if pot.happy.left(self.now):
            return phrase("{plant} is happy for today, and drops coins while you watch.", plant=name)
        if pot.rest.seconds < MINUTE:
            return phrase("{plant} is drinking, and will ask again in a moment.", plant=name)
        return plural(
            "{plant} is at size {size} of {sizes}, and rests for {count} more minute.",
            "{plant} is at size {size} of {sizes}, and rests for {count} more minutes.",
            math.ceil(pot.rest.left(self.now) / MINUTE),
            plant=name,
            size=pot.size,
            sizes=GROWN,
        )

    def _has(self, thing: str) -> bool:
        """If not, the player is told where to get it."""
        if self.stock(thing):
            return True
        if thing in WARES:
            self.words = phrase(
                "From the shop: {ware}. {about}", ware=WARES[thing].name, about=WARES[thing].about
            )
        else:
            self.words = phrase("You have no strawberries. Zombies drop them once you own the snail.")
        self._app.audio.play("refused")
        return False

    def _tend(self, pot: Pot) -> None:
        wish, now, owned = pot.wish(self.now), self.now, self.profile.purchases
        if wish and not self._has(wish):
            return
        pots = [pot] if wish else []
        if wish == "water" and self.stock("wide_can"):
            pots = [each for each in self.pots if each.wish(now) == wish and self._are_near(each, pot)]
        for each in pots:
            self._do(partial(Garden.tend, pot=each, now=now, owned=owned), wish, each.spot)
        self.tell_of(self.garden.at(pot.place, pot.spot) or pot)

    def _are_near(self, one: Pot, other: Pot) -> bool:
        cells = (divmod(pot.spot, SHAPES[self.place][0]) for pot in (one, other))
        return math.dist(*cells) < 2

    def _treat(self, pot: Pot) -> None:
        if not self._has("treat"):
            return
        if self._do(partial(Garden.treat, pot=pot, now=self.now), "treat", pot.spot):
            self._next_coin.pop(pot.number, None)
            self.words = phrase("{plant} drops coins twice as fast for five minutes.", plant=self.name(pot))
        else:
            self.words = phrase("Strawberries are for happy plants and the snail, one at a time.")

    def _put_down(self, pot: Pot, spot: int) -> None:
        stays = (pot.place, pot.spot) == (self.place, spot)
        if stays or self._do(partial(Garden.move, pot=pot, place=self.place, spot=spot), "pot"):
            self.carried, self.words = None, WELCOMES[self.place]
            self._unpack()
        else:
            self.words = phrase("A plant can stand only in the greenhouse or in its own kind of garden.")

    def _sell(self, pot: Pot) -> None:
        self._do(partial(Garden.sell, pot=pot), "coin", pot.spot)
        self.tool, self.words = "water", WELCOMES[self.place]
        self._unpack()

    def _unpack(self) -> None:
        self._change(partial(Garden.unpack, owned=self.profile.purchases))

    def _change(self, edit: Callable[[Garden], Garden]) -> bool:
        self.garden = self.profile.data(Garden)
        if edit(self.garden) == self.garden:
            return False
        self.profile.change(Garden, edit)
        self.garden = self.profile.data(Garden)
        return True

    def _do(self, edit: Callable[[Garden], Garden], deed: str, spot: int | None = None) -> bool:
        pay = edit(self.garden).earned - self.garden.earned
        done = self._change(edit)
        self._app.audio.play(f"garden_{deed}" if done else "refused")
        if done and spot is not None:
            self.deeds = [*self.deeds[-20:], (self._app.now, spot, deed, pay)]
        return done

    def _drop_coins(self) -> None:
        """By the time for which they are watched, which no clock changes. They tire in half an hour."""
        now = self._app.now
        tired = min(max((now - self._began) / MINUTE - 5, 0) / 25, 1)
        for pot in self.pots:
            if pot.homesick or not pot.happy.left(self.now):
                continue
            treated = pot.treated.left(self.now)
            wait = self._rng.uniform(9, 15) if treated else self._rng.uniform(18, 30 + 120 * tired)
            if now >= self._next_coin.setdefault(pot.number, now + wait * self._rng.random()):
                self._next_coin[pot.number] = now + wait
                coin = GOLD if self._rng.random() < 0.1 - 0.08 * tired else SILVER
                self.lying[pot.number] = (*self.lying.get(pot.number, ()), coin)[:MOST_LYING]
                self._app.audio.play("coin")
