"""What the shop sells for the garden."""

from pathlib import Path

from pvz.game import Ware

ART = Path(__file__).parent / "art"
TOOLS = ART / "tools.svg"
OPENS_AFTER, BLOOMS_AFTER = "5-4", "5-10"

# Name, price, the uses that one purchase gives if it runs out, and what it does.
_EARLY = {
    "compost": ("Compost", 300, 5, "Five helpings. Each grows a potted plant by a size."),
    "perfume": ("Perfume", 400, 5, "Five puffs, for grown plants that ask for it."),
    "music_box": ("Music Box", 5000, 0, "For grown plants that ask for a tune. It never runs down."),
    "wide_can": ("Elephant Can", 3000, 0, "Waters a potted plant and all its neighbours."),
    "glove": ("Glove", 400, 0, "Moves a potted plant to another place."),
}
_LATE = {
    "barrow": ("Barrow", 100, 0, "Lets the glove carry a plant from one garden to another."),
    "seedling": ("Marigold Sprout", 1000, 1, "One more for the greenhouse."),
    "snail": ("Postman Snail", 1200, 0, "Gathers the coins of happy plants, whenever he is awake."),
    "night_garden": ("Moon Patch", 10_000, 0, "A night garden, where eight mushrooms can grow up."),
    "water_garden": ("Fish Tank", 10_000, 0, "A water garden, where eight water plants can grow up."),
    "tree": ("Old Nod", 4000, 0, "A young tree with old opinions. He shares one for each cup of tea."),
    "tree_food": ("Leaf Tea", 500, 1, "One cup makes Old Nod, the tree, a foot taller."),
}
WARES = {
    key: Ware(id=key, name=name, art=TOOLS, picture=key, about=about, price=price, after=after, uses=uses)
    for after, table in ((OPENS_AFTER, _EARLY), (BLOOMS_AFTER, _LATE))
    for key, (name, price, uses, about) in table.items()
}
