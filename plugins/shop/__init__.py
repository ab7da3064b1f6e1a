"""What coins buy."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import MenuEntry, Ware, phrase
from pvz.game.ui import theme
from pvz.plugins.shop.shed import Shop, is_open

PLUGINS = Path(__file__).parents[1]
OPENS_AFTER = "3-4"

# The number of slots that each makes, and its price.
SLOTS = {7: 750, 8: 2000, 9: 5000, 10: 10_000}
# Name, price, the level that puts it on the shelf, and what it does.
CLEANERS = {
    "pool_cleaner": ("Pool Cleaners", 1000, OPENS_AFTER, "Clear a water row once, where a mower would sink."),
    "roof_cleaner": (
        "Roof Cleaners",
        1500,
        "4-10",
        "A last defence for each row of the roof, which has none.",
    ),
}
PLANTS = {
    "gatling_pea": ("Gatling Pea", 2500, OPENS_AFTER, "Turns a Repeater into four peas at a time."),
    "twin_sunflower": ("Twin Sunflower", 2500, OPENS_AFTER, "Turns a Sunflower into twice the sun."),
    "gloom_shroom": ("Gloom-shroom", 3000, "4-4", "Turns a Fume-shroom into fumes all round."),
    "cattail": ("Cattail", 3500, "4-4", "Turns a Lily Pad into thorns that find any zombie."),
    "spikerock": ("Spikerock", 3000, "5-1", "Turns a Spikeweed into spikes that last."),
    "gold_magnet": ("Gold Magnet", 1500, "5-1", "Turns a Magnet-shroom into a collector of coins."),
    "winter_melon": ("Winter Melon", 4000, "5-8", "Turns a Melon-pult into melons that chill."),
    "cob_cannon": ("Cob Cannon", 6000, "5-8", "Turns two Kernel-pults into a blast that you aim."),
    "imitater": ("Imitater", 7500, "5-10", "A second card of any plant but an upgrade."),
}


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for slots, price in SLOTS.items():
        registry.add(
            Ware(
                id=f"seed_slot_{slots}",
                name=f"{slots} Seed Slots",
                art=theme.WARES,
                picture="seed_slot",
                about=f"Bring {slots} plants to each level.",
                price=price,
                after=OPENS_AFTER,
                needs=f"seed_slot_{slots - 1}" if slots - 1 in SLOTS else None,
                slots=1,
            )
        )
    for mower, (name, price, after, about) in CLEANERS.items():
        art = PLUGINS / "stages" / "art" / f"{mower}.toml"
        registry.add(Ware(id=mower, name=name, art=art, about=about, price=price, after=after, mower=mower))
    for plant, (name, price, after, about) in PLANTS.items():
        art = PLUGINS / "plants" / "art" / f"{plant}.toml"
        registry.add(Ware(id=plant, name=name, art=art, about=about, price=price, after=after, plant=plant))


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    registry.add(Shop)
    registry.add(
        MenuEntry("shop", phrase("Shop"), lambda app: app.show("shop"), ("title", "reward"), 60, is_open)
    )
