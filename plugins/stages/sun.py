from pvz.game import Part, Pickup, PickupKind, World, art_file, fine

SUN = PickupKind(id="sun", name="Sun", art=art_file(__file__))


class SkySun(Part):
    """Sun that falls from the sky, a little less often as time goes on."""

    id = "sky_sun"
    order = 30

    countdown: int = 0
    fallen: int = 0

    def start(self, world: World) -> None:
        self.countdown = world.rng.between(425, 700)

    def tick(self, world: World) -> None:
        self.countdown -= 1
        if self.countdown <= 0:
            self.fallen += 1
            self.countdown = min(950, 425 + 10 * self.fallen) + world.rng.between(0, 274)
            x, floor = world.rng.between(100, 649), world.rng.between(300, 549)
            kind = world.content.kind(PickupKind, SUN.id)
            world.add(Pickup(kind=kind, value=25, x=x, y=60, floor=floor, dy=fine(0.67)))
            world.emit("sun", value=25, source="sky")
