"""What differs between systems: text in pipes, links to files, wheels, and advice on installing."""

import importlib.util
import json
import tomllib
from pathlib import Path

import numpy as np
import pytest
from packaging.requirements import Requirement
from PIL import Image

from pvz.core import load_image
from support.modding import write
from support.processes import pvz, script

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def test_the_version_is_the_projects():
    done = pvz("--version")
    assert (done.returncode, done.stdout) == (0, f"pvz {PROJECT['version']}\n")


def test_piped_text_is_utf8_whatever_the_systems_code_page(tmp_path):
    mod = write(tmp_path / "坚果墙" / "mine", {"plants/wall_nut.toml": "cost = 5"})
    done = pvz("plugins", "list", "--mods", mod, PYTHONIOENCODING="cp1252")
    assert done.returncode == 0 and "坚果墙" in done.stdout, done.stderr
    assert "уровень" in pvz("sim", "уровень", PYTHONIOENCODING="cp1252").stderr


@pytest.mark.parametrize("host", ["", "localhost"])
def test_a_drawing_may_link_to_a_picture_by_its_address(tmp_path, host):
    picture = tmp_path / "красный 100%.png"
    Image.new("RGB", (4, 4), "red").save(picture)
    address = picture.as_uri().replace("file://", f"file://{host}")
    image = f'<image href="{address}" width="4" height="4"/>'
    write(tmp_path, {"a.svg": f'<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">{image}</svg>'})
    assert load_image(tmp_path / "a.svg")[2, 2].tolist() == [255, 0, 0, 255]


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("win32", "AMD64", True),
        ("darwin", "arm64", True),
        ("linux", "aarch64", False),
        ("darwin", "x86_64", False),
        ("win32", "ARM64", False),
    ],
)
def test_moderngl_is_required_only_where_it_has_wheels(system, machine, has_wheel):
    (moderngl,) = (each for each in map(Requirement, PROJECT["dependencies"]) if each.name == "moderngl")
    assert moderngl.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == has_wheel


def run_without_moderngl(*arguments, **environment):
    source = "import sys; sys.modules['moderngl'] = None; from pvz.game.cli import main; main()"
    return script(source, *arguments, **environment)


def test_without_moderngl_a_modern_driver_plays_through_pyopengl(xvfb, tmp_path):
    report = json.loads(run_without_moderngl("doctor", "--json").stdout)
    assert (report["gl"], report["backend"]) == ("gl21", "instanced")
    assert report["driver"]["version"] >= "3.3"
    options = "--strict", "--backend", "instanced", "--level", "1-2", "--frames", 3
    played = run_without_moderngl(*options, "--screenshot", tmp_path / "level.png", DISPLAY=xvfb)
    assert played.stderr == ""
    assert len(np.unique(load_image(tmp_path / "level.png").view(np.uint32))) > 1000


def test_asking_for_core_without_moderngl_says_what_is_missing(tmp_path):
    done = run_without_moderngl("render", "icons", "--gl", "core", "--out", tmp_path / "icons.png")
    assert "moderngl" in done.stderr and "using 'gl21'" in done.stderr


@pytest.mark.parametrize(
    ("has_apt", "advice"), [(True, "sudo apt-get install"), (False, "Missing: absent.so.1.")]
)
def test_the_scripts_advise_apt_only_where_it_is(has_apt, advice, monkeypatch, capsys):
    spec = importlib.util.spec_from_file_location("bootstrap", ROOT / "scripts/bootstrap.py")
    bootstrap = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(bootstrap)
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("os.geteuid", lambda: 1000, raising=False)
    monkeypatch.setattr("shutil.which", lambda name: has_apt)
    bootstrap._install_packages({"libabsent1": "absent.so.1"}, required=False)
    said = capsys.readouterr().err
    assert advice in said and ("apt-get" in said) == has_apt
