"""What a frame costs with a map of 1,000x1,000 tiles, against one that just fills the screen."""

import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from pvz.core import Camera, RenderQueue, TileMap, open_renderer

TILES = Path(__file__).parents[1] / "examples/platformer/assets/tiles.tsx"
SCREEN, SIZES, FRAMES, ROUNDS = (800, 600), {"screenful": (51, 39), "large": (1000, 1000)}, 120, 3


def frames(backend, columns, rows):
    """The large map scrolls at 5 pixels a frame. The small one can only go to and fro."""
    gids = np.random.default_rng(0).integers(1, 19, columns * rows).tolist()
    size = {"width": columns, "height": rows}
    content = {"tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "source": str(TILES)}], **size}
    with open_renderer(SCREEN, headless=True, backend=backend) as renderer:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "map.json")
            path.write_text(json.dumps(content | {"layers": [{"type": "tilelayer", "data": gids, **size}]}))
            level = TileMap(renderer.images, path)
        camera, queue, frame = Camera(renderer), RenderQueue(), 0
        while True:
            started = time.process_time()
            for frame in range(frame, frame + FRAMES):  # noqa: B020
                camera.position = 400 + 4 * frame % (16 * columns - 800), 300 + 3 * frame % (16 * rows - 600)
                queue.clear()
                level.draw(queue, camera)
                renderer.submit(queue)
                renderer.finish()
            yield 1000 * (time.process_time() - started) / FRAMES


print("| Backend | A screenful | 1,000x1,000 | Ratio |\n|---|---|---|---|")
for backend in sys.argv[1:] or ("instanced", "batched", "software"):
    runs = [frames(backend, *size) for size in SIZES.values()]
    small, large = np.min([[next(run) for run in runs] for _ in range(ROUNDS)], axis=0)
    print(f"| `{backend}` | {small:.2f} | {large:.2f} | {large / small:.2f} |")
    for run in runs:
        run.close()
