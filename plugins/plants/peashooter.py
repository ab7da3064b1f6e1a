from pvz.game import ProjectileKind, Shooter, art_file

PEA = ProjectileKind(id="pea", name="Pea", art=art_file(__file__, "pea"), heats_to="fire_pea")
PEASHOOTER = Shooter(
    id="peashooter",
    name="Peashooter",
    art=art_file(__file__),
    about="Slings a pea down its row every second and a half. Grows its own ammunition.",
    cost=100,
    projectile="pea",
)
