from pvz.game import Waves, ZombieId
from pvz.plugins.stages.ambush import COURIER


class LevelWaves(Waves):
    id = "waves"
    courier = COURIER.id

    filler: ZombieId = "basic"
    leader: ZombieId = "flag"
