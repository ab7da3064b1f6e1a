from pvz.game import ObstacleKind, art_file

CRATER = ObstacleKind(id="crater", name="Crater", art=art_file(__file__), lasts=18000)
