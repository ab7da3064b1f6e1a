"""The game's own achievements."""

from collections.abc import Callable

from pvz.game import Achievement, App, Profile, phrase
from pvz.plugins.achievements import feats, secret
from pvz.plugins.achievements.medals import drawn, starring
from pvz.plugins.achievements.standing import trophies

Progress = Callable[[App, Profile], tuple[int, int]]

ENDLESS = [f"endless-{stage}" for stage in ("day", "night", "pool", "fog", "roof")]


def _counting(goal: int, *counters: str) -> Progress:
    return lambda app, profile: (max(map(profile.count, counters)), goal)


def _cups(mode_id: str = "") -> Progress:
    def progress(app: App, profile: Profile) -> tuple[int, int]:
        shelves = trophies(app, profile).items()
        cups = [cup for mode, shelf in shelves if mode_id in ("", mode.id) for cup in shelf]
        return sum(cups), len(cups)

    return progress


def _plants_owned(app: App, profile: Profile) -> tuple[int, int]:
    content = app.content
    sources = [(level.reward, level.id in profile.won) for level in content.playable()]
    sources += [(ware.plant, profile.owned(ware.id) > 0) for ware in content.all("ware").values()]
    lacking = {plant for plant, _ in sources} - {plant for plant, got in sources if got}
    plants = [name for name, kind in content.plants.items() if kind.listed]
    return sum(name not in lacking for name in plants), len(plants)


GOLD_CUP = Achievement(
    "gold_cup",
    phrase("The Golden Cup"),
    phrase("Win every trophy, for the gold one and 5000 coins."),
    drawn("cup"),
    _cups(),
    needs=("mini_games", "vase_puzzles", "zombie_puzzles", "survival"),
    coins=5000,
)

ACHIEVEMENTS = (
    Achievement(
        "adventure",
        phrase("Peace and Quiet"),
        phrase("Finish the adventure."),
        drawn("house"),
        lambda app, profile: (int("5-10" in profile.won), 1),
        needs=("levels",),
    ),
    Achievement(
        "mine",
        phrase("Jacket Potato"),
        phrase("Blow up a zombie with a Potato Mine."),
        starring("potato_mine"),
        feat=feats.mine_kill,
    ),
    Achievement(
        "cherry",
        phrase("Cherry Crumble"),
        phrase("Blow up ten full-size zombies with one Cherry Bomb."),
        starring("cherry_bomb"),
        feat=feats.ten_at_a_blow,
    ),
    Achievement(
        "nut",
        phrase("Conker Champion"),
        phrase("Score five hits with one bowled nut."),
        starring("wall_nut", "zigzag"),
        feat=feats.five_ricochets,
        needs=("modes",),
    ),
    Achievement(
        "cob",
        phrase("The Bigger They Are"),
        phrase("Fell two Gargantuars with Cob Cannons in one level."),
        starring("cob_cannon"),
        feat=feats.two_giants,
    ),
    Achievement(
        "sun",
        phrase("Heatwave"),
        phrase("Save up 8000 sun in one level."),
        starring("twin_sunflower"),
        feat=feats.hoard,
    ),
    Achievement(
        "coins",
        phrase("Magpie"),
        phrase("Pick up 30 coins running in one level, and let none fade."),
        drawn("coins"),
        feat=feats.thirty_coins,
    ),
    Achievement(
        "no_peas",
        phrase("Hold the Peas"),
        phrase("Win an adventure level at the pool by day, bringing no card that shoots peas."),
        starring("peashooter", "ban"),
        feat=feats.win_with("pool", feats.shoots_no_peas),
    ),
    Achievement(
        "no_lobbers",
        phrase("Straight Talker"),
        phrase("Win an adventure level on the roof, bringing no card that lobs."),
        starring("cabbage_pult", "ban"),
        feat=feats.win_with("roof", feats.lobs_nothing),
    ),
    Achievement(
        "no_mushrooms",
        phrase("Picky Eater"),
        phrase("Win an adventure level on the lawn at night, bringing no mushroom."),
        starring("fume_shroom", "ban"),
        feat=feats.win_with("night", feats.is_no_mushroom),
    ),
    Achievement(
        "only_mushrooms",
        phrase("Breakfast in Bed"),
        phrase("Win an adventure level on the lawn by day, bringing only mushrooms and coffee."),
        drawn("mug"),
        feat=feats.win_with("day", feats.is_mushroom_or_coffee),
    ),
    Achievement(
        "yeti",
        phrase("Cold Caller"),
        phrase("Catch sight of the Yeti."),
        drawn("footprint"),
        feat=feats.yeti_in_sight,
    ),
    Achievement(
        "plants",
        phrase("Full Bloom"),
        phrase("Own every plant."),
        starring("marigold"),
        _plants_owned,
        needs=("levels", "shop"),
    ),
    Achievement(
        "mini_games",
        phrase("Life of the Party"),
        phrase("Win every mini-game."),
        drawn("die"),
        _cups("mini_games"),
        needs=("mini_games",),
    ),
    Achievement(
        "vases",
        phrase("Butterfingers"),
        phrase("Clear 15 rounds running of the endless vase puzzle."),
        drawn("vase"),
        _counting(15, "best:vases-endless"),
        feats.scoring(15, ["vases-endless"]),
        needs=("vase_puzzles",),
    ),
    Achievement(
        "snacks",
        phrase("Room for More"),
        phrase("Eat through 10 gardens running in the endless zombie puzzle."),
        drawn("pie"),
        _counting(10, "best:snack-endless"),
        feats.scoring(10, ["snack-endless"]),
        needs=("zombie_puzzles",),
    ),
    Achievement(
        "flags",
        phrase("Up All Night"),
        phrase("Hold out for 200 waves of endless survival."),
        drawn("flag"),
        _counting(200, *(f"best:{level}" for level in ENDLESS)),
        feats.scoring(200, ENDLESS),
        needs=("survival",),
    ),
    Achievement(
        "tree",
        phrase("Head in the Clouds"),
        phrase("Grow the garden's tree to a height of 100."),
        drawn("tree"),
        _counting(100, "garden:tree"),
        needs=("garden",),
    ),
    Achievement(
        "secret",
        phrase("Black Tie"),
        phrase("Choose this and say the secret word: the three letters that all sleepers say."),
        drawn("bow_tie"),
        _counting(1, secret.SAID),
        action=secret.ask,
    ),
    GOLD_CUP,
)
