"""What can be done in one game, told from its state and its events."""

from collections.abc import Callable, Iterator, Sequence

from pvz.game import SCREEN_RIGHT, Entity, Event, Lobber, PlantKind, World, Zombie, mode_of

Feat = Callable[[World, Sequence[Event], list[int]], bool]


def blasts(world: World, events: Sequence[Event], kind: str) -> Iterator[list[Zombie]]:
    """The zombies that each blast of a plant or shot of this kind killed.

    No death names its cause. But a blast shows its effect and then deals all its hits, with none between.
    """
    if "zombie_puzzle" in world.parts:  # where the victims are the player's own
        return
    for place, blast in enumerate(events):
        if blast.name != "effect" or not blast.subject or blast.subject.kind.id != kind:
            continue
        damage = getattr(blast.subject.kind, "damage", None)
        struck: Entity | None = None
        dead = []
        for event in events[place + 1 :]:
            another = event.name == "effect" and not isinstance(event.subject, Zombie)
            if event.tick != blast.tick or another:
                break
            if event.name == "hit":
                if event.data["damage"] != damage:
                    break
                struck = event.subject
            elif event.name == "died" and event.subject is struck and isinstance(struck, Zombie):
                dead.append(struck)
        yield dead


def mine_kill(world: World, events: Sequence[Event], notes: list[int]) -> bool:
    return any(blasts(world, events, "potato_mine"))


def ten_at_a_blow(world: World, events: Sequence[Event], notes: list[int]) -> bool:
    return any(
        sum(zombie.stature >= 100 and zombie.kind.id != "imp" for zombie in dead) >= 10
        for dead in blasts(world, events, "cherry_bomb")
    )


def two_giants(world: World, events: Sequence[Event], notes: list[int]) -> bool:
    for dead in blasts(world, events, "cob"):
        notes += [zombie.id for zombie in dead if "giant" in zombie.kind.traits]
    return len(notes) >= 2


def five_ricochets(world: World, events: Sequence[Event], notes: list[int]) -> bool:
    nuts = [event.subject.id for event in events if event.name == "ricochet" and event.subject]
    notes += nuts
    return any(notes.count(nut) >= 5 for nut in nuts)


def thirty_coins(world: World, events: Sequence[Event], notes: list[int]) -> bool:
    """A coin fades without an event, so each is noted as it drops, and negated once it is taken."""
    lying = [pickup.id for pickup in world.pickups if "coin" in pickup.kind.traits]
    collected = (event.subject for event in events if event.name == "collected")
    taken = [pickup.id for pickup in collected if pickup and "coin" in pickup.kind.traits]
    notes += [coin for coin in lying if coin not in notes] + [-coin for coin in taken]
    run = 0
    for coin in sorted({abs(note) for note in notes}.difference(lying)) if taken else ():
        run = run + 1 if -coin in notes else 0
        if run >= 30:
            return True
    return False


def hoard(world: World, events: Sequence[Event], notes: list[int]) -> bool:
    return world.sun >= 8000 > world.level.sun


def yeti_in_sight(world: World, events: Sequence[Event], notes: list[int]) -> bool:
    return any(zombie.kind.id == "yeti" and zombie.centre < SCREEN_RIGHT for zombie in world.zombies)


def scoring(goal: int, levels: Sequence[str]) -> Feat:
    def feat(world: World, events: Sequence[Event], notes: list[int]) -> bool:
        mode = mode_of(world.content, world.level) if world.level.id in levels else None
        return mode is not None and mode.score(world) >= goal

    return feat


def win_with(stage: str, allowed: Callable[[PlantKind], bool]) -> Feat:
    """An adventure level's cards are chosen once and saved with it, so any save can be judged by them."""

    def feat(world: World, events: Sequence[Event], notes: list[int]) -> bool:
        level, plants = world.level, world.content.plants
        free_choice = "cards" in level.parts and not (level.plants and level.after)
        if world.outcome != "won" or level.stage != stage or not free_choice:
            return False
        brought = [plants.get(card.rpartition(":")[2]) for card in world.chosen]  # a mimic is what it copies
        fitting = all(kind and allowed(kind) for kind in brought)
        return bool(brought) and fitting and not mode_of(world.content, level)

    return feat


def shoots_no_peas(kind: PlantKind) -> bool:
    return "pea" not in getattr(kind, "projectile", "").split("_")


def lobs_nothing(kind: PlantKind) -> bool:
    return not isinstance(kind, Lobber) and kind.id != "cob_cannon"


def is_no_mushroom(kind: PlantKind) -> bool:
    return "nocturnal" not in kind.traits


def is_mushroom_or_coffee(kind: PlantKind) -> bool:
    return "nocturnal" in kind.traits or kind.id == "coffee_bean"
