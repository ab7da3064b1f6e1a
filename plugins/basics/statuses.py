from pvz.game import Status, World, Zombie, art_file

DROWNING_TICKS = 60


class Chill(Status):
    traits: tuple[str, ...] = ("cold",)

    def suits(self, zombie: Zombie) -> bool:
        return zombie.kind.feels_cold(zombie)


class Frost(Chill):
    """It does not stop what is in the air."""

    def suits(self, zombie: Zombie) -> bool:
        grounded = zombie.stance in ("ground", "diving") or "anchored" in zombie.kind.traits
        return grounded and super().suits(zombie)


class Hold(Status):
    """Butter, which is a flag of the rig; or else, in water, something that pulls it under."""

    def end(self, world: World, zombie: Zombie) -> None:
        zombie.flag("buttered", False)

    def sinks(self, zombie: Zombie) -> float:
        drowning = zombie.immersion and "buttered" not in zombie.flags
        return max(1 - zombie.statuses[self.id] / DROWNING_TICKS, 0) ** 2 if drowning else 0


STATUSES = (
    Chill(
        id="chilled",
        name="Chilled",
        pace=50,
        glide=80,
        tint=(0.55, 0.75, 1),
        pallor=0.06,
        order=40,
        art=art_file(__file__, "rime"),
    ),
    Frost(
        id="frozen",
        name="Frozen",
        pace=0,
        outlives=False,
        tint=(0.5, 0.78, 1),
        pallor=0.25,
        order=20,
        art=art_file(__file__, "ice_block"),
    ),
    Hold(id="stuck", name="Stuck", pace=0),
    Status(id="hypnotised", name="Hypnotised", turns=True, wears_off=False, tint=(1, 0.6, 0.95), order=30),
)
