"""The zombies, with what they throw."""

from pvz.core import Registry, hookimpl
from pvz.plugins.zombies.balloon import BALLOON
from pvz.plugins.zombies.basic import BASIC
from pvz.plugins.zombies.bobsled import BOBSLED
from pvz.plugins.zombies.boss import BOSS, FIRE_BALL, ICE_BALL, VAN
from pvz.plugins.zombies.buckethead import BUCKETHEAD
from pvz.plugins.zombies.bungee import BUNGEE
from pvz.plugins.zombies.catapult import BASKETBALL, CATAPULT
from pvz.plugins.zombies.conehead import CONEHEAD
from pvz.plugins.zombies.dancer import BACKUP_DANCER, DANCER
from pvz.plugins.zombies.digger import DIGGER
from pvz.plugins.zombies.dolphin_rider import DOLPHIN_RIDER
from pvz.plugins.zombies.ducky_tube import DUCKY_TUBE
from pvz.plugins.zombies.flag import FLAG
from pvz.plugins.zombies.football import FOOTBALL
from pvz.plugins.zombies.gargantuar import GARGANTUAR, IMP, RED_EYED_GARGANTUAR
from pvz.plugins.zombies.jack_in_the_box import JACK_IN_THE_BOX
from pvz.plugins.zombies.ladder import LADDER
from pvz.plugins.zombies.newspaper import NEWSPAPER
from pvz.plugins.zombies.pogo import POGO
from pvz.plugins.zombies.pole_vaulter import POLE_VAULTER
from pvz.plugins.zombies.screen_door import SCREEN_DOOR
from pvz.plugins.zombies.snorkel import SNORKEL
from pvz.plugins.zombies.yeti import YETI
from pvz.plugins.zombies.zomboni import ZOMBONI

DAY = (BASIC, FLAG, CONEHEAD, POLE_VAULTER, BUCKETHEAD)
NIGHT = (NEWSPAPER, SCREEN_DOOR, FOOTBALL, DANCER, BACKUP_DANCER)
POOL = (DUCKY_TUBE, SNORKEL, ZOMBONI, BOBSLED, DOLPHIN_RIDER)
FOG = (JACK_IN_THE_BOX, BALLOON, DIGGER, POGO, YETI)
ROOF = (BUNGEE, LADDER, CATAPULT, GARGANTUAR, IMP, BOSS, RED_EYED_GARGANTUAR)
PROJECTILES = (BASKETBALL, FIRE_BALL, ICE_BALL, VAN)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for kind in (*DAY, *NIGHT, *POOL, *FOG, *ROOF, *PROJECTILES):
        registry.add(kind)
