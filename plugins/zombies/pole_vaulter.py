from pvz.game import art_file
from pvz.plugins.zombies.jumper import Jumper

POLE_VAULTER = Jumper(
    id="pole_vaulter",
    name="Pole Vaulter",
    art=art_file(__file__),
    about="Sprints in and clears the first plant in his way, then plods. Somebody is missing a curtain.",
    traits=("jumps",),
    body=500,
    gear="pole",
    run_speed=0.315,
    goal=-150,
    points=2,
    first_wave=5,
    weight=2000,
)
