"""The game's own actions, with their first keys and buttons."""

from pvz.game import Action, phrase

CARDS = tuple(
    Action(f"card_{slot}", phrase("Card {number}", number=slot), (str(slot % 10),)) for slot in range(1, 11)
)
ACTIONS = (
    Action("confirm", phrase("Choose, plant or dig"), (), ("south",), "", stands_for="enter"),
    Action("back", phrase("Go back, or put down"), (), ("east",), "", stands_for="escape"),
    Action("previous_card", phrase("Previous card"), ("q",), ("left_shoulder",)),
    Action("next_card", phrase("Next card"), ("e",), ("right_shoulder",)),
    Action("collect", phrase("Collect all"), ("c",), ("west",), repeats=True),
    Action("shovel", phrase("Shovel"), ("s",), ("north",)),
    Action("aim", phrase("Aim a cannon"), ("a",), ("right_trigger",)),
    Action("speed", phrase("Double speed"), ("f",), ("right_stick",)),
    Action("pause", phrase("Pause"), ("p", "space"), ("start",)),
    Action("up", phrase("Move up"), (), ("up",), "", True, "up"),
    Action("down", phrase("Move down"), (), ("down",), "", True, "down"),
    Action("left", phrase("Move left"), (), ("left",), "", True, "left"),
    Action("right", phrase("Move right"), (), ("right",), "", True, "right"),
    Action("next_control", phrase("Next button"), (), ("back",), "", True, "tab"),
    Action("previous_page", phrase("Previous page"), (), ("left_shoulder",), "menus", stands_for="pageup"),
    Action("next_page", phrase("Next page"), (), ("right_shoulder",), "menus", stands_for="pagedown"),
    Action("fullscreen", phrase("Full screen"), ("f11",), (), ""),
    Action("again", phrase("Start a replay again"), ("r",), ("left_trigger",), "level/replay"),
    *CARDS,
)
