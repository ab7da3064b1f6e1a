"""The zombies, one module each."""

from pvz.core import Registry, hookimpl
from pvz.plugins.zombies.basic import BASIC
from pvz.plugins.zombies.buckethead import BUCKETHEAD
from pvz.plugins.zombies.conehead import CONEHEAD
from pvz.plugins.zombies.flag import FLAG
from pvz.plugins.zombies.pole_vaulter import POLE_VAULTER

DAY = (BASIC, FLAG, CONEHEAD, POLE_VAULTER, BUCKETHEAD)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for kind in DAY:
        registry.add(kind)
