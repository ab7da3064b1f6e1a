import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pvz.game.cli import main

CLEAN = """\
stage = "day"
sun = 50
sky_sun = false
mowers = false
waves = 2
zombies = ["basic", "pole_vaulter"]

[[plant]]
kind = "snow_pea"
row = 2
column = 0

[[plant]]
kind = "wall_nut"
row = 2
column = 6

[[zombie]]
kind = "conehead"
row = 2
x = 700
tick = 0
"""


@pytest.fixture
def sim(tmp_path):
    def run(text, *options, name="mine.toml"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return CliRunner().invoke(main, ["sim", str(path), *options], catch_exceptions=False)

    return run


def events(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_events_carry_what_they_promise(sim):
    text = (
        'stage = "day"\nwaves = 1\n'
        + "".join(
            f'[[plant]]\nkind = "{kind}"\nrow = 2\ncolumn = {column}\n'
            for column, kind in enumerate(["repeater", "sunflower"])
        )
        + '[[zombie]]\nkind = "football"\nrow = 2\nx = 130\n[[zombie]]\nkind = "basic"\nrow = 2\nx = 120\n'
    )
    log = events(sim(text))
    about = {"id", "kind"}
    promised = {
        "planted": {*about, "row"},
        "spawned": {*about, "row"},
        "shot": about,
        "hit": {*about, "damage"},
        "beheaded": about,
        "died": about,
        "biting": about,
        "eaten": about,
        "sun": {"value", "source"},
        "wave": {"number"},
        "mower": {"row"},
        "won": set(),
        "end": {"state_hash"},
    }
    assert {event["event"] for event in log} | {"beheaded"} == set(promised)
    assert all(promised[event["event"]] <= set(event) for event in log)
    assert [event["tick"] for event in log] == sorted(event["tick"] for event in log)
    assert [event["event"] for event in log[-3:]] == ["died", "won", "end"]
    ids = [event["id"] for event in log if event["event"] in ("planted", "spawned")]
    assert len(set(ids)) == len(ids)


def test_only_the_stage_is_required(sim):
    log = events(sim('stage = "day"', "--ticks", "1000"))
    assert (log[0]["source"], log[-1]["event"], log[-1]["tick"]) == ("sky", "end", 1000)
    assert [event["event"] for event in events(sim('stage = "night"', "--ticks", "1000"))] == ["end"]


def test_a_level_that_never_ends_is_stopped_with_a_note(sim):
    result = sim('stage = "night"\nmowers = false\ncards = false')
    assert events(result)[-1]["tick"] == 360_000
    assert "--ticks" in result.stderr


def test_a_loss_is_not_an_error(sim):
    log = events(sim('stage = "day"\nmowers = false\n[[zombie]]\nkind = "flag"\nrow = 0\nx = 110'))
    assert [(event["tick"], event["event"]) for event in log[-2:]] == [(1000, "lost"), (1000, "end")]


def test_the_seed_decides_the_game_and_the_hash_seed_does_not():
    def run(seed, hash_seed):
        command = [sys.executable, "-m", "pvz", "sim", "2-8", "--bot", "--ticks", "5000", "--seed", seed]
        return subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": hash_seed})

    assert run("1", "1") == run("1", "2") != run("2", "1")


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("wall_nut", "Wall-Nut").replace("snow_pea", " Snow Pea").replace('"day"', '"DAY"'),
        CLEAN.replace("pole_vaulter", "Pole\u00a0Vaulter "),
        CLEAN.replace("sky_sun", "Sky-Sun").replace("[[plant]]", "[[Plant]]"),
        CLEAN.replace("x = 700", "x = 700.0").replace("row = 2", 'row = "2"'),
        CLEAN.replace("mowers = false", 'mowers = "false"').replace("sky_sun = false", 'sky_sun = "No"'),
        CLEAN.replace("waves = 2", "waves = { count = 2 }"),
    ],
)
def test_a_file_as_people_type_it_gives_the_same_game(sim, typed):
    assert events(sim(typed, "--ticks", "2000", name="other.toml")) == events(sim(CLEAN, "--ticks", "2000"))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("wall_nut", "walnut", "plant[2].kind: unknown plant 'walnut'; did you mean 'wall_nut'"),
        (
            "pole_vaulter",
            "pole_valter",
            "zombies[2]: unknown zombie 'pole_valter'; did you mean 'pole_vaulter'",
        ),
        ('"day"', '"nite"', "stage: unknown stage 'nite'"),
        ('stage = "day"', "", "stage: is required"),
        ("mowers", "mower", "unknown key 'mower'; did you mean 'mowers'"),
        ("column = 6", "colum = 6", "plant[2].colum: unknown key 'colum'; did you mean 'column'"),
        ("row = 2\nx", "row = 5\nx", "zombie[1].row: row 5 is off the board"),
        ("row = 2\nx", "row = true\nx", "zombie[1].row: should be a whole number"),
        ("sun = 50", "rows = [0, 1]", "plant[1].row: row 2 is off the board"),
        ("column = 6", "column = 9", "plant[2].column: should be less than 9"),
        ("column = 6", "column = 0", "plant[2]: wall_nut does not fit at row 2, column 0"),
        ("tick = 0", "tick = -1", "zombie[1].tick: should be greater than or equal to 0, not -1"),
        ("x = 700", "x = nan", "zombie[1].x"),
        ("tick = 0", "graves = 3", "zombie[1].graves: is a key of the level; move it above"),
        ("[[zombie]]", "[zombie]", "its own [[zombie]] line"),
        ("sun = 50", "sun = ", "line 2"),
        ("sun = 50", "sun =\u00a050", r"(at line 2, column 6): 'sun =\xa050'"),
        ("tick = 0\n", 'tick = "0', "line 22"),
        ("sun = 50", "sun = 50\nSun = 75", "sun: is given twice"),
        ("sun = 50", "sun = 10000", "sun: should be less than or equal to 9990"),
        ("waves = 2", "waves = 1001", "waves: should be less than or equal to 1000"),
        ("sun = 50", "sun = -1\nrows = [0]", "plant[1].row: row 2 is off the board"),
        ("waves = 2", "waves = { cuont = 3 }", "waves.cuont: unknown key 'cuont'; did you mean 'count'"),
        ("waves = 2", "conveyor = { plants = { pea = 1 } }", "conveyor.plants.pea: unknown plant"),
        ("sky_sun = false", "sky_sun = 3", "sky_sun: should be true or false"),
        ("sun = 50", "a = " + "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("sun = 50", "#" + "x" * 1_000_000, "at most 1,000,000 characters"),
        ("tick = 0", '[[zombie]]\nkind = "basic"\nrow = 0\n' * 5000, "the limit is 5,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_the_file_the_key_and_the_fix(sim, old, new, said):
    result = sim(CLEAN.replace(old, new))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "mine.toml: " in result.stderr
    assert said in result.stderr


def test_all_mistakes_are_reported_at_once(sim):
    text = CLEAN.replace("sun = 50", "snu = 50").replace("snow_pea", "snow").replace("tick = 0", "tick = -5")
    text = text.replace("row = 2\ncolumn = 6", "row = 7\ncolumn = 6").replace('"basic"', '"basik"')
    keys = [line.split("mine.toml: ")[1].split(":")[0] for line in sim(text).stderr.splitlines()]
    assert keys == ["snu", "zombies[1]", "plant[1].kind", "plant[2].row", "zombie[1].tick"]


def test_a_flood_of_mistakes_is_cut_short(sim):
    result = sim("".join(f"key{number} = 1\n" for number in range(50_000)))
    assert len(result.stderr.splitlines()) == 101


def test_text_in_another_encoding_is_named(sim):
    assert "UTF-8" in sim(CLEAN.encode("utf-16")).stderr


@pytest.mark.parametrize(
    ("level", "said"),
    [("1-11", "did you mean '1-1'"), ("no/such.toml", "no/such.toml: cannot read"), (".", "cannot read")],
)
def test_an_unknown_level(level, said):
    result = CliRunner().invoke(main, ["sim", level])
    assert result.exit_code == 2
    assert said in result.stderr


def test_the_almanac_lists_what_a_player_can_meet():
    almanac = json.loads(CliRunner().invoke(main, ["almanac", "--json"]).stdout)
    assert almanac["plants"]["wall_nut"] == {"cost": 50, "recharge": 3000, "health": 4000}
    assert almanac["zombies"]["screen_door"] == {"body": 270, "armour": 1100}
    assert "bowling_nut" not in almanac["plants"]
    assert almanac["levels"][8:11] == ["1-9", "1-10", "2-1"]
    assert "wall_nut" in CliRunner().invoke(main, ["almanac"]).stdout


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (CLEAN.replace("sun = 50", "Sun = -1"), 2),
        (CLEAN.replace("wall_nut", "walnut"), 14),
        (CLEAN.replace("column = 6", "column = 0"), 13),
        (CLEAN.replace("x = 700\n", "").replace("tick = 0", "tick = -1").replace("\n", "\r\n"), 21),
        ('stage = "day"\nnote = """\nsun = 1 # [a]\n"""\n# sun = 2\n"sun" = -1', 6),
        ('stage = "day"\nzombies = [\n"basic", # one\n\n"basik",\n]', 5),
        ('stage = "day"\nzombie = [\n{ kind = "basic", row = 0 },\n{ kind = "basic", row = 9 },\n]', 4),
        ('stage = "day"\nwaves.first = 1\nwaves.count = -1', 3),
        ('stage = "day"\n[conveyor]\n[conveyor.plants]\nwall_nut = 1\nwalnut = 1', 5),
    ],
)
def test_a_mistake_gives_its_line(sim, text, line):
    assert sim(text).stderr.endswith(f" (line {line})\n")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("a" + ".a" * 15_000 + " = 1", "too many dots"),
        ("[" + '"a" . ' * 15_000 + "a]", "too many dots"),
        ("".join(f"k{number}{'.a' * 15} = 1\n" for number in range(5000)), "too many dots"),
        ("sun = 0x" + "f" * 5000, "longer than the limit"),
        ('name = "' + '\\"' * 400_000, "Unterminated"),
    ],
    ids=lambda value: value[:12],
)
def test_text_that_would_swamp_the_parser_is_refused(sim, line, said):
    result = sim(f'stage = "day"\n{line}')
    assert result.exit_code == 2 and said in result.stderr and "(at line " in result.stderr


def test_dots_in_texts_and_comments_are_no_keys(sim):
    dots = "a." * 100
    assert events(sim(f'stage = "day" # {dots}\nname = "\\"{dots}"\nnote = """\n{dots}"""', "--ticks", "1"))


def test_a_game_that_can_neither_be_won_nor_lost_is_stopped_with_a_note(sim, tmp_path, monkeypatch):
    monkeypatch.setattr("pvz.game.cli.stalling.ONE_HOUR", 6000)
    (tmp_path / "mod/zombies").mkdir(parents=True)
    (tmp_path / "mod/zombies/basic.toml").write_text("speed = 0", "utf-8")
    (tmp_path / "mod/zombies/flag.toml").write_text("speed = 0.05", "utf-8")
    level = 'stage = "night"\nmowers = false\nzombie = [{{ kind = "{}", row = 0, tick = 7000 }}]'
    result = sim(level.format("basic"), "--mods", str(tmp_path / "mod"))
    assert events(result)[-1]["tick"] == 18_000 and "basic has neither moved" in result.stderr
    assert events(sim(level.format("flag"), "--mods", str(tmp_path / "mod")))[-2]["event"] == "lost"
