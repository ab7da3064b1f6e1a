"""The roster and the campaign, number by number."""

import pytest

from pvz.game import World
from support.games import installed

# By recharge, each plant's cost.
COSTS = {
    750: """peashooter 100 sunflower 50 snow_pea 175 chomper 150 repeater 200 puff_shroom 0 sun_shroom 25
        fume_shroom 75 grave_buster 75 scaredy_shroom 25 lily_pad 25 threepeater 325 spikeweed 100
        torchwood 175 cactus 125 blover 100 split_pea 125 starfruit 125 magnet_shroom 100 cabbage_pult 100
        flower_pot 25 kernel_pult 100 coffee_bean 75 garlic 50 umbrella_leaf 100 melon_pult 300 imitater 0""",
    3000: """wall_nut 50 potato_mine 25 hypno_shroom 75 squash 50 tangle_kelp 25 tall_nut 125 sea_shroom 0
        plantern 25 pumpkin 125 marigold 50""",
    5000: """cherry_bomb 150 ice_shroom 75 doom_shroom 125 jalapeno 125 gatling_pea 250 twin_sunflower 150
        gloom_shroom 150 cattail 225 winter_melon 200 gold_magnet 50 spikerock 125 cob_cannon 500""",
}
HEALTH = {"wall_nut": 4000, "tall_nut": 8000, "pumpkin": 4000, "garlic": 400, "spikerock": 450}
SHORT = dict(
    each.split("=")
    for each in """P=pole_vaulter B=buckethead Ne=newspaper SD=screen_door F=football Da=dancer Sn=snorkel
    Z=zomboni Bo=bobsled Do=dolphin_rider J=jack_in_the_box Ba=balloon Di=digger Po=pogo Bu=bungee L=ladder
    Ca=catapult G=gargantuar""".split()  # noqa: SIM905
)
# For each area, ten levels: waves; kinds besides the two commonest; reward.
CAMPAIGN = {
    "day": """4;;sunflower, 6;;cherry_bomb, 8;;wall_nut, 10;;shovel, 8;;potato_mine, 10;P;snow_pea,
        20;P;chomper, 10;B;repeater, 20;P B;note, 20;P B;puff_shroom""",
    "night": """10;Ne;sun_shroom, 20;B Ne;fume_shroom, 10;SD;grave_buster, 20;P SD;almanac, 8;B;hypno_shroom,
        10;F;scaredy_shroom, 20;SD F;ice_shroom, 10;Da;doom_shroom, 20;SD Da;note, 20;SD F Da;lily_pad""",
    "pool": """10;;squash, 20;B Ne F;threepeater, 20;Sn;tangle_kelp, 30;P B Ne Sn;shop, 20;F Sn;jalapeno,
        20;Z Bo;spikeweed, 30;B Sn Z Bo;torchwood, 20;Do;tall_nut, 30;P B Z Bo Do;note,
        30;B Sn Z Bo Do;sea_shroom""",
    "fog": """10;J;plantern, 20;F J;cactus, 10;Ba;blover, 20;Do Ba;key, 0;B F;split_pea, 10;Di;starfruit,
        20;B J Di;pumpkin, 10;Po;magnet_shroom, 20;B Ba Po;note, 20;B J Ba Di Po;cabbage_pult""",
    "roof": """10;Bu;flower_pot, 20;P B Bu;kernel_pult, 20;L;coffee_bean, 30;F Po L;coins, 20;B L;garlic,
        20;Ca;umbrella_leaf, 30;Bu L Ca;marigold, 20;G;melon_pult, 30;B J Bu L Ca G;note, 0;;trophy""",
}


def test_49_plants_and_26_zombies():
    expected = {}
    for recharge, text in COSTS.items():
        for name, cost in zip(text.split()[::2], text.split()[1::2], strict=True):
            expected[name] = (int(cost), recharge, HEALTH.get(name, 300))
    plants, zombies = (
        [kind for kind in installed().all(sort).values() if kind.listed] for sort in ("plant", "zombie")
    )
    assert {kind.id: (kind.cost, kind.recharge, kind.health) for kind in plants} == expected
    assert (len(plants), len(zombies)) == (49, 26)
    assert all(kind.about for kind in plants + zombies)


def test_the_campaign_in_order():
    content, owned, names = installed(), ["peashooter"], []
    for area, (stage, text) in enumerate(CAMPAIGN.items(), 1):
        for number, entry in enumerate(text.split(","), 1):
            (waves, kinds, reward), name = entry.split(";"), f"{area}-{number}"
            level = content.level(name)
            common = {"basic"} if name in ("1-1", "1-2", "2-1") else {"basic", "conehead"}
            assert World.start(content, level).progress.waves == int(waves), name
            assert level.stage == {"4-5": "night", "5-10": "night_roof"}.get(name, stage)
            assert (level.after, level.reward or level.gift) == (names[-1] if names else None, reward)
            assert name == "5-10" or set(level.zombies) == common | {SHORT[each] for each in kinds.split()}
            assert name == "2-5" or [kind.id for kind in content.offered(level)] == owned
            owned += [level.reward] * bool(level.reward)
            names.append(name)
    assert list(content.levels)[:50] == names


@pytest.mark.parametrize(
    ("area", "measure", "expected"),
    [
        (1, lambda world: len(world.level.rows), [1, 3, 3, 5, 5, 5, 5, 5, 5, 5]),
        (2, lambda world: len(world.obstacles), [4, 4, 4, 7, 9, 7, 11, 11, 11, 13]),
        (4, lambda world: min((cell[1] for cell in world.fog()), default=0), [6, 5, 5, 5, 0, 5, 4, 4, 4, 0]),
        (5, lambda world: len(world.plants) // 5, [5, 4, 3, 3, 3, 3, 3, 3, 3, 3]),
    ],
    ids=["rows", "graves", "fog", "pots"],
)
def test_what_each_area_starts_with(area, measure, expected):
    content = installed()
    assert [measure(World.start(content, content.level(f"{area}-{n}"))) for n in range(1, 11)] == expected
