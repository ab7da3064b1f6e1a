import subprocess
import sys

import numpy as np

from pvz.core import RenderQueue, open_renderer


def test_it_conforms():
    result = subprocess.run([sys.executable, "-m", "pvz", "conform", "soft"], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_it_redraws_only_what_changed():
    with open_renderer((160, 120), backend="soft", headless=True, strict=True) as renderer:
        tile = renderer.images.add(np.full((8, 8, 4), 200, np.uint8))
        positions, drawn = np.indices((16, 12)).reshape(2, -1).T * 10.0 + 5, []
        for shift in (0, 0, 0.5):
            positions[100] += shift
            queue = RenderQueue()
            queue.sprites(tile, positions)
            drawn.append(renderer.draw(queue).draw_calls)
    assert drawn == [192, 0, 1]
