from pvz.game import Armour, Damage, Meeting


class Shield(Armour):
    """Held out in front, where each kind of damage treats it in its own way."""

    def meets(self, damage: Damage) -> Meeting:
        return damage.shield


ARMOUR = (
    Armour(id="balloon", name="Balloon", order=10, flag="", falls_off=False, stops=False),
    Shield(id="shield", name="Shield", order=30, wards=True, weight=20),
    Armour(id="helmet", name="Helmet", order=70),
)
