"""The kernel's Arm code, cross-compiled with the sanitizers and emulated. On Arm, test_kernel.py runs it."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support.kernel import extreme_scene, kernel, likely_scene
from support.sanitizers import FLAGS, ROOT

COMPILER, EMULATOR = "aarch64-linux-gnu-gcc", "qemu-aarch64"
SOURCES = ROOT / "backends/software/kernel"


def serialised(scene):
    parts = [np.int32([*scene.size, len(scene.images), len(scene.ids), scene.nearest])]
    for image in scene.images:
        parts += [np.int32(image.shape[1::-1]), image]
    return b"".join(part.tobytes() for part in (*parts, *scene.arrays))


@pytest.mark.skipif("avx2" not in kernel.instruction_sets(), reason="it is compared with AVX2")
@pytest.mark.skipif(
    not (shutil.which(COMPILER) and shutil.which(EMULATOR)), reason=f"needs {COMPILER} and {EMULATOR}"
)
def test_neon_draws_the_same_pixels_as_avx2(tmp_path):
    sources = [Path(__file__).with_name("driver.c"), *(set(SOURCES.glob("*.c")) - {SOURCES / "threads.c"})]
    options = ["-std=c11", "-ffp-contract=off", "-Wall", "-Werror", "-I", SOURCES, "-o", tmp_path / "driver"]
    subprocess.run([COMPILER, *FLAGS, *options, *sources], check=True)
    scenes = [likely_scene(0), likely_scene(1), *map(extreme_scene, range(7))]
    scenes[1].nearest = True
    done = subprocess.run(
        [EMULATOR, "-L", "/usr/aarch64-linux-gnu", tmp_path / "driver"],
        input=b"".join(map(serialised, scenes)),
        env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode()
    expected = np.concatenate([scene.picture("avx2").ravel() for scene in scenes])
    assert np.array_equal(np.frombuffer(done.stdout, np.uint8), expected)
