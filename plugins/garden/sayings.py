"""What the garden says of its places and tools, and the tree of everything else."""

from pvz.game import phrase
from pvz.plugins.garden.growing import GREENHOUSE, NIGHT, TREE, WATER

WELCOMES = {
    GREENHOUSE: phrase(
        "Choose a plant to give it what it asks for. Plants grow while you are away, and never die."
    ),
    NIGHT: phrase("Mushrooms stay awake here, so they can grow up."),
    WATER: phrase("Water plants grow up here, and never need the can."),
    TREE: phrase("Choose Old Nod to give him Leaf Tea. Each cup makes him taller, and gets him talking."),
}
# Each tool's name and use.
TOOL_WORDS = {
    "water": (phrase("Tend"), WELCOMES[GREENHOUSE]),
    "glove": (
        phrase("Move"),
        phrase("Choose a plant to move. With the barrow, it can go to another garden."),
    ),
    "treat": (phrase("Treat"), phrase("Choose a happy plant, or the snail, to give it a strawberry.")),
    "sell": (phrase("Sell"), phrase("Choose a plant to sell. The larger it is, the more it fetches.")),
}
TIPS = (
    phrase("Sunflowers first, and more of them than seems polite."),
    phrase("A Potato Mine is cheap because it is slow. So am I."),
    phrase("A chilled zombie eats as slowly as he walks."),
    phrase("Fire thaws ice. Keep Snow Peas and Torchwoods in different rows."),
    phrase("Fumes go straight through a screen door. So does gossip."),
    phrase("A vaulter jumps only once. Give him something cheap to jump."),
    phrase("Nobody vaults a Tall-nut. Many have tried."),
    phrase("Puff-shrooms cost nothing, and a night is long."),
    phrase("A Magnet-shroom will have the bucket off anyone's head."),
    phrase("Anything on wheels is sorry to meet a Spikeweed."),
    phrase("What is lobbed comes down behind a shield."),
    phrase("An Umbrella Leaf looks after all eight of its neighbours."),
    phrase("Diggers come up behind you. A Split Pea is waiting for them."),
    phrase("One Blover, and the fog and the balloons are somebody else's trouble."),
    phrase("Garlic wins no fights. It only decides where they happen."),
    phrase("A Pumpkin goes round a plant that is already there."),
    phrase("A Coffee Bean lets a mushroom work days."),
    phrase("Butter stops even a giant, for a moment."),
    phrase("Every mower that you did not need is paid for at the end."),
    phrase("Mushroom sprouts turn up at night, and water sprouts by the pool."),
    phrase("The tougher the zombie, the deeper his pockets."),
    phrase("A grown plant pays once if you sell it, and daily if you spoil it."),
    phrase("The snail does an hour's work for one strawberry. Do not tell him."),
    phrase("They are only sleepwalking, you know. I have never walked at all."),
    phrase("At a hundred feet I expect to see the sea."),
)
