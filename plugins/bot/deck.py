"""Which cards the bot brings."""

from collections.abc import Sequence

from pvz.game import Bomb, Catalogue, Level, Lobber, PlantKind, Producer, Shooter
from pvz.plugins.bot.survey import firepower

# What a zombie does, and the plants that answer it.
ANSWERS = {"flies": "anti_air", "tunnels": "rearguard", "bounces": "tall"}


def choose_cards(content: Catalogue, level: Level, coming: Sequence[str] = ()) -> list[str]:
    """One plant for each job, the most needed first."""
    stage = content.stages[level.stage]
    zombies = [content.zombies[name] for name in coming if name in content.zombies] or content.coming(level)
    usable = [
        kind
        for kind in content.offered(level)
        if (stage.night or "nocturnal" not in kind.traits)
        and not kind.upgrades
        and "mimic" not in kind.traits
    ]
    by_cost = sorted(usable, key=lambda kind: kind.cost)
    on_land = [kind for kind in by_cost if "platform" in kind.terrain]
    shooters = [kind for kind in on_land if isinstance(kind, Shooter) and "crossfire" not in kind.traits]
    shields = any(kind.shield > 500 for kind in zombies)
    threats = {trait for kind in zombies for trait in kind.traits}
    grounds = set(stage.terrain) - {"soil"}

    def with_trait(trait: str) -> list[PlantKind]:
        return [kind for kind in on_land if trait in kind.traits]

    answers = [with_trait(ANSWERS[threat]) for threat in ANSWERS if threat in threats]
    walls = [] if threats & {"bounces", "giant"} else with_trait("wall")
    jobs: list[Sequence[PlantKind]] = [
        [kind for kind in by_cost if isinstance(kind, Producer) and kind.pickup == "sun"],
        [kind for kind in by_cost if kind.slot == "base" and grounds & set(kind.terrain)],
        *answers,
        [kind for kind in shooters if isinstance(kind, Lobber) or not stage.slopes],
        sorted(shooters, key=lambda kind: -firepower(content, kind, shields)),
        with_trait("ambusher"),
        [kind for kind in by_cost if "spikes" in kind.traits and "vehicle" in threats and not stage.slopes],
        walls,
        [kind for kind in by_cost if isinstance(kind, Bomb) and kind.damage >= 1000 and kind.rows][
            -1 if grounds else 0 :
        ],
        with_trait("trap"),
    ]
    names = [job[0].id for job in jobs if job] + [kind.id for kind in usable]
    return list(dict.fromkeys(names))[: level.slots]
