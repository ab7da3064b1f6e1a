"""Garden gates that lead to other rows."""

from pvz.core import Blend, Burst, RenderQueue
from pvz.game import PARTICLES, TICKS_PER_SECOND, App, Effect, Noise, Notes, Sound, Tone, World, phrase
from pvz.game.ui import Readout, theme
from pvz.plugins.mini_games.gates.rules import GATE, Gates

SPARKS = Burst(
    PARTICLES, "spark", 14, (0.3, 0.7), (60, 170), radius=24, drag=3, scale=(0.8, 1.5), end_scale=0.3,
    color=(0.75, 0.9, 1, 1), blend=Blend.ADD,
)  # fmt: skip


class Countdown(Readout):
    id = "gate_countdown"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Gates.id in world.parts

    def words(self) -> str:
        gates = self.world.parts[Gates.id]
        assert isinstance(gates, Gates)
        self.color = theme.GOLD if gates.moving else theme.CREAM
        return phrase("A gate moves in {seconds} s", seconds=-(-gates.until_move // TICKS_PER_SECOND))


def _paint_picture(queue: RenderQueue, app: App) -> None:
    app.kit.figure(queue, GATE.art, (-2, 34), flags=(), scale=0.6)
    app.kit.figure(queue, GATE.art, (50, 34), flags=("star",), scale=0.6)


CONTENT = (
    Gates,
    GATE,
    *(
        Effect(name, bursts=(SPARKS,), offset=(-40, -45), only_with=(Gates.id,))
        for name in ("gate_crossed", "gate_moved")
    ),
    Sound(
        "gate_whirl",
        "gate_crossed",
        (Tone((300, 900, 450), 0.3, vibrato=2), Noise((900, 3000), 0.25, 0.3)),
        -27,
    ),
    Sound(
        "gate_creak",
        "gate_stirs",
        (Tone((310, 420, 280), 0.9, overtones=(2, 3, 4), decay=1, flutter=26),),
        -22,
    ),
    Sound(
        "gate_shuts", "gate_moved", (Notes("bell", "B5 F#5 B4 -", 0.08), Notes("block", "x", at=0.16)), -21
    ),
)
UI = (Countdown,)
PICTURES = {"mini-11": _paint_picture}
