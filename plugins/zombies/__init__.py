"""The zombies, one module each."""

from pvz.core import Registry, hookimpl
from pvz.plugins.zombies.basic import BASIC
from pvz.plugins.zombies.buckethead import BUCKETHEAD
from pvz.plugins.zombies.conehead import CONEHEAD
from pvz.plugins.zombies.dancer import BACKUP_DANCER, DANCER
from pvz.plugins.zombies.flag import FLAG
from pvz.plugins.zombies.football import FOOTBALL
from pvz.plugins.zombies.newspaper import NEWSPAPER
from pvz.plugins.zombies.pole_vaulter import POLE_VAULTER
from pvz.plugins.zombies.screen_door import SCREEN_DOOR

DAY = (BASIC, FLAG, CONEHEAD, POLE_VAULTER, BUCKETHEAD)
NIGHT = (NEWSPAPER, SCREEN_DOOR, FOOTBALL, DANCER, BACKUP_DANCER)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for kind in (*DAY, *NIGHT):
        registry.add(kind)
