"""Writes everything in assets/: the pictures, the sounds, and a map that Tiled can then edit."""

import json
from pathlib import Path

import numpy as np
import soundfile
from PIL import Image, ImageColor, ImageDraw

OUT = Path(__file__).with_name("assets")
PALETTE = """k1b1530 d2e2547 e453a5e s625376 t8a7894 G2c6e58 g4aa860 h9be070 W6b3f3a wb0744a oe8602c Offa53c
yffdf6b Yfffbe0 ra32d4a Ree5555 fffd2a8 c3fc1d9 Cb8fbff b24478f B3b7fd0 lb9b6d3 Leeeefc me86fb5 n39365e"""
COLORS = {entry[0]: f"#{entry[1:]}" for entry in PALETTE.split()}  # by the letter that stands for each
BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16
random = np.random.default_rng(5)

# The level, from left to right: each stretch's width, its height, and what lies on it.
STRETCHES = [
    (10, 3, ""), (5, 4, ""), (3, 1, "water"), (6, 4, ""), (4, 6, ""), (3, 4, ""), (2, 4, "spikes"),
    (5, 4, ""), (9, 1, "water"), (7, 4, ""), (2, 4, "spikes"), (4, 4, ""), (2, 4, "spikes"), (5, 4, ""),
    (3, 5, ""), (3, 1, "water"), (4, 5, ""), (3, 7, ""), (10, 8, ""),
]  # fmt: skip
# Each is at a column and a height, and a plank has a width too.
PLANKS = [(40, 4, 2), (44, 4, 2), (30, 8, 3), (35, 9, 2), (51, 7, 3), (56, 9, 3), (61, 7, 2)]
GEMS = [(7, 5), (16, 8), (26, 8), (36, 11), (43, 7), (57, 11), (61, 9), (71, 8)]
TORCHES, TREES, RUIN, ROWS = [12, 22, 36, 49, 58, 65, 75], [1, 19, 28, 68, 81], range(48, 67), 14

HEAD = """....kkkkk... ..kkRRRRRk.. .kRRRRRRRRk. kRRRRrrrrrk.
          krRRrffffffk .krRrffkffk. .krrrffkffk. ..krrrffffk."""
BODY = "..kyyyyyyk.. .krRRRRRkWk. .krRRRRfkYOk krrRRRRRkOok .kkrrrrrkkk."
LEGS = {
    "stand": "...kWk.kWk.. ...kwwkkwwk.",
    "stride": ".kWWk..kWk.. .kwk....kwwk",
    "pass": "....kWWk.... ....kwwwk...",
    "back": "..kWk.kWWk.. ..kwwk.kwk..",
}
POSES = {
    "idle": [("stand", 0, 500), ("stand", 1, 400)],
    "run": [("stride", 0, 90), ("pass", 1, 90), ("back", 0, 90), ("pass", 1, 90)],
    "jump": [("back", -1, 100)],
    "fall": [("stride", -1, 100)],
}


def blank(width=16, height=16):
    picture = Image.new("RGBA", (width, height))
    return picture, ImageDraw.Draw(picture)


def stamp(picture, rows, left, top):
    for y, row in enumerate(rows.split()):
        for x, letter in enumerate(row):
            if letter != ".":
                picture.putpixel((left + x, top + y), ImageColor.getrgb(COLORS[letter]))
    return picture


def shaded(values, colors):
    """Values from 0 to 1 as dithered bands of colours."""
    dither = np.tile(BAYER, np.array(values.shape) // 4 + 1)[: len(values), : values.shape[1]]
    bands = np.clip(values * (len(colors) - 1) + 0.25 + dither / 2, 0, len(colors) - 1).astype(int)
    return Image.fromarray(np.uint8([ImageColor.getcolor(COLORS.get(c, c), "RGBA") for c in colors])[bands])


def ground(up, down, left, right, stony=0.3):
    """Each argument says whether that side is open to the air."""
    picture, draw = blank()
    draw.rectangle((0, 0, 15, 15), COLORS["d"])
    stones = [(1, 1, 6, 4), (9, 2, 14, 6), (2, 7, 7, 11), (10, 9, 13, 12), (5, 13, 9, 15)]
    for x0, y0, x1, y1 in stones:
        near = (up and y0 < 12) or (left and x0 < 6) or (right and x1 > 9)
        if near or random.random() < stony:
            draw.rounded_rectangle((x0, y0, x1, y1), 1, COLORS["s" if near else "e"])
            draw.line((x0 + 1, y0, x1 - 1, y0), COLORS["t" if near else "e"])
            draw.line((x0 + 1, y1, x1 - 1, y1), COLORS["e"])
    for open_side, line in (left, (0, 0, 0, 15)), (right, (15, 0, 15, 15)), (down, (0, 15, 15, 15)):
        if open_side:
            draw.line(line, COLORS["k"])
    for x, drip in enumerate(random.integers(3, 6, 8).repeat(2) if up else ()):
        for letter, depth in ("k", drip + 1), ("G", drip), ("g", drip - 2), ("h", 0):
            draw.line((x, 0, x, depth), COLORS[letter])
    for x in [0] * (up and left) + [15] * (up and right):
        picture.putpixel((x, 0), 0)
    return picture


def bricks(broken):
    picture, draw = blank()
    for row in range(4):
        for x in range(-4 * (row % 2), 16, 8):
            if not broken or random.random() < row / 3:
                shade = COLORS["e" if random.random() < 0.2 else "n"]
                draw.rectangle((x, 4 * row, x + 7, 4 * row + 3), COLORS["d"])
                draw.rectangle((x, 4 * row, x + 6, 4 * row + 2), shade)
    return picture


def water(phase):
    picture, draw = blank()
    for x in range(16):
        top = 5 + round(1.2 * np.sin((x / 16 + phase) * 2 * np.pi))
        for letter, depth in ("C", 0), ("c", 1), ("B", 3), ("b", 8):
            draw.line((x, top + depth, x, 15), COLORS[letter])
    return picture


def gem(half):
    picture, draw = blank()
    draw.polygon([(8, 2), (8 + half, 7), (8, 13), (8 - half, 7)], COLORS["c"], COLORS["b"])
    draw.polygon([(8, 4), (8, 7), (min(10 - half, 8), 7)], COLORS["C"])
    draw.polygon([(8, 8), (8, 11), (max(6 + half, 8), 8)], COLORS["B"])
    return picture


def tiles():
    """Each tile's frames, by name."""
    flames = ["..o.. .oO.. .OyO. oyYyo oyYyo .OyO.", ".o... ..Oo. .OyO. oOYyo oyYyo .OyO."]
    flames += ["...o. ..O.. .oyO. oyYOo oyYyo .OyO.", "..... ..o.. .oOo. oOyOo oyYyo .OyO."]
    post = "kttsk .ksk. .kwk. .kwk. .kWk. .kwk. .kWk. .kWk. kkWkk"
    plank = "kkkkkkkkkkkkkkkk wOwwwwwWwOwwwwwW wwwwWwwWwwwwwWwW WWWWWWWkWWWWWWWk kkkkkkkkkkkkkkkk"
    spikes = " ".join(row * 3 for row in ["..L.."] * 2 + [".kLl."] * 3 + ["kLLlt"] * 2 + ["ktsss"])
    named = {f"ground {sides}": [ground(*(sides >> bit & 1 for bit in range(4)))] for sides in range(16)}
    named |= {f"ground {sides}b": [ground(sides, 0, 0, 0, stony=0.7)] for sides in (0, 1)}
    return named | {
        "bricks": [bricks(False)],
        "bricks b": [bricks(False)],
        "broken": [bricks(True)],
        "plank": [stamp(blank()[0], plank, 0, 0)],
        "spikes": [stamp(blank()[0], spikes, 0, 8)],
        "tuft": [stamp(blank()[0], "..h...... h.g..h..h g.g.hg.g. .gG.gG.G.", 3, 12)],
        "flowers": [stamp(blank()[0], ".m....... mYm...L.. .m...LyL. .g....L.. .gg..gg.. .G....G..", 2, 10)],
        "mushroom": [stamp(blank()[0], ".RRLR.... RLRRRR... rrrrrr.RR ..ff..rrr ..fl...f.", 4, 11)],
        "deep": [Image.new("RGBA", (16, 16), COLORS["b"])],
        "water": [water(frame / 6) for frame in range(6)],
        "torch": [stamp(stamp(blank()[0], post, 6, 7), flame, 6, 1) for flame in flames],
        "gem": [gem(half) for half in (5, 4, 2, 4)],
    }


def tree():
    picture, draw = blank(48, 64)
    draw.polygon([(22, 28), (26, 28), (27, 59), (31, 63), (17, 63), (21, 59)], COLORS["W"], COLORS["k"])
    draw.line((23, 36, 23, 60), COLORS["w"])
    y, x = np.mgrid[:64, :48]
    for across, down, radius in (
        (24, 13, 12),
        (12, 24, 11),
        (36, 24, 11),
        (17, 33, 9),
        (31, 33, 9),
        (24, 23, 10),
    ):
        distance = np.hypot(x - across, y - down) / radius + 0.05 * np.sin(2.1 * x) * np.sin(1.7 * y)
        light = 0.95 - np.hypot(x - across + 3, y - down + 6) / radius / 1.7
        picture.paste(shaded(light, ["#1f4650", "G", "g", "#70c868"]), mask=Image.fromarray(distance < 1))
    return picture


def beacon():
    picture, draw = blank(32, 48)
    for top in range(16, 48, 16):
        picture.paste(ground(0, 0, 1, 1), (8, top))
    draw.rectangle((5, 43, 26, 47), COLORS["s"], COLORS["k"])
    draw.polygon([(3, 8), (28, 8), (23, 16), (8, 16)], COLORS["w"], COLORS["k"])
    draw.line((5, 9, 26, 9), COLORS["y"])
    draw.line((9, 14, 22, 14), COLORS["W"], 2)
    return picture


def backdrops():
    y, x = np.mgrid[:180, :320]
    sky = shaded(y / 130, ["#262461", "#34307c", "#4f3d94", "#7a4fa5", "#b566a8", "#f08ea0", "#ffc39a"])
    draw = ImageDraw.Draw(sky)
    for star in random.random((70, 2)) ** (1, 1.6) * (320, 80):
        draw.point(tuple(star), COLORS[random.choice(["L", "l", "t"])])
    draw.ellipse((46, 28, 68, 50), COLORS["Y"])
    for crater in (51, 34, 55, 38), (59, 41, 64, 45), (53, 44, 55, 46):
        draw.ellipse(crater, "#e6dcc8")
    hills = blank(320, 180)[0]
    for level, waves, colors in (
        (62, (2, 5, 11), ["#8a62ae", "#b87cb2"]),
        (88, (3, 7, 17), ["#5c4a9a", "#8260aa"]),
    ):
        ridge = level + sum(70 / n * abs((x * n / 320 + n / 3) % 1 - 0.5) for n in waves)
        hills.paste(shaded((y - level - 10) / 50, colors), mask=Image.fromarray(y > ridge))
    pines, draw = blank(320, 180)
    for color, base in ("#413c80", 128), ("#2f3066", 146):
        draw.rectangle((0, base, 320, 180), color)
        for middle in np.arange(0, 320, 16) + random.integers(0, 12, 20):
            top = base - random.integers(22, 44)
            for tier, tip in enumerate(range(top, base - 6, 6)):
                for at in middle - 320, middle, middle + 320:
                    draw.polygon([(at, tip), (at + 4 + tier, tip + 11), (at - 4 - tier, tip + 11)], color)
    return {"sky": sky, "hills": hills, "pines": pines}


def write_hero():
    """As Aseprite exports a sheet."""
    sheet, frames, tags = blank(16 * sum(map(len, POSES.values())), 16)[0], [], []
    for name, poses in POSES.items():
        tags.append({"name": name, "from": len(frames), "to": len(frames) + len(poses) - 1})
        for legs, bob, duration in poses:
            x = 16 * len(frames)
            stamp(stamp(sheet, LEGS[legs], x + 2, 14 + min(bob, 0)), f"{HEAD} {BODY}", x + 2, 1 + bob)
            box = {"x": x, "y": 0, "w": 16, "h": 16}
            frames.append({"filename": str(len(frames)), "frame": box, "duration": duration})
    sheet.save(OUT / "hero.png", optimize=True)
    content = {"frames": frames, "meta": {"image": "hero.png", "frameTags": tags}}
    (OUT / "hero.json").write_text(json.dumps(content) + "\n")


def write_tileset():
    """Gives each tile's number in the map."""
    sheet, gids, listed, count = blank(128, 96)[0], {}, [], 0
    for name, frames in tiles().items():
        gids[name], ids = count + 1, range(count, count := count + len(frames))
        for id, frame in zip(ids, frames, strict=True):
            sheet.paste(frame, (id % 8 * 16, id // 8 * 16))
        animation = "".join(f'<frame tileid="{id}" duration="130"/>' for id in ids)
        animation = f"<animation>{animation}</animation>" * (len(frames) > 1)
        listed.append(f' <tile id="{ids[0]}" type="{name.split()[0]}">{animation}</tile>\n')
    sheet.save(OUT / "tiles.png", optimize=True)
    head = '<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="48" columns="8">\n'
    image = ' <image source="tiles.png" width="128" height="96"/>\n'
    (OUT / "tiles.tsx").write_text(f"{head}{image}{''.join(listed)}</tileset>\n")
    return gids


def tile_layers(gids, heights, covers):
    wall, plants, land = np.zeros((3, ROWS, len(heights)), np.uint32)
    air = np.pad(np.arange(ROWS)[:, None] < ROWS - np.array(heights), 1, "edge")
    for y, x in np.argwhere(~air[1:-1, 1:-1]):
        sides = int(air[y, x + 1] + 2 * air[y + 2, x + 1] + 4 * air[y + 1, x] + 8 * air[y + 1, x + 2])
        land[y, x] = gids[f"ground {sides}" + "b" * (sides < 2 and random.random() < 0.3)]
        land[y, x] |= np.uint32((sides < 2 and random.random() < 0.5) << 31)  # flipped, for variety
    for x, (height, cover) in enumerate(zip(heights, covers, strict=True)):
        top = ROWS - height - 1
        if cover == "water":
            land[top - 1 : top + 1, x] = gids["water"], gids["deep"]
            land[top + 1, x] = gids["ground 0"]
        elif cover:
            land[top, x] = gids[cover]
        elif random.random() < 0.6:
            plants[top, x] = gids[random.choice(["tuft", "tuft", "flowers", "mushroom"])]
        if x in RUIN:
            crown = top - min(x - RUIN[0] + 1, RUIN[-1] - x + 1, 5 + x // 3 % 2)
            wall[crown : top + 1, x] = random.choice([gids["bricks"], gids["bricks b"]], top + 1 - crown)
            wall[crown, x] = gids["broken"]
    for x, height, width in PLANKS:
        land[ROWS - height, x : x + width] = gids["plank"]
    return {"wall": wall, "plants": plants, "ground": land}


def write_map(gids):
    heights, covers = zip(*((h, cover) for width, h, cover in STRETCHES for _ in range(width)), strict=True)
    size, ids = f'width="{len(heights)}" height="{ROWS}"', iter(range(1, 99))

    def thing(fields, x, height=None):
        return (
            f'  <object id="{next(ids)}" {fields} x="{16 * x}" y="{16 * (ROWS - (height or heights[x]))}"/>'
        )

    def group(name, things):
        return [f' <objectgroup name="{name}">', *things, " </objectgroup>"]

    lines = [
        f'<map version="1.8" orientation="orthogonal" {size} tilewidth="16" tileheight="16">',
        ' <tileset firstgid="1" source="tiles.tsx"/>',
        ' <tileset firstgid="49" name="props" tilewidth="48" tileheight="64" columns="0">',
        '  <tile id="0" type="tree"><image source="tree.png" width="48" height="64"/></tile>',
        '  <tile id="1" type="beacon"><image source="beacon.png" width="32" height="48"/></tile>',
        " </tileset>",
    ]
    for name, pace, down in ("sky", 0, -90), ("hills", 0.15, -70), ("pines", 0.4, -45):
        place = f'offsetx="-160" offsety="{down}" parallaxx="{pace}" parallaxy="{pace}" repeatx="1"'
        lines.append(f' <imagelayer name="{name}" {place}><image source="{name}.png"/></imagelayer>')
    lines += group("props", [*(thing('gid="49"', x) for x in TREES), thing('gid="50"', len(heights) - 5)])
    for name, cells in tile_layers(gids, heights, covers).items():
        rows = ",\n".join(",".join(map(str, row)) for row in cells)
        lines.append(f' <layer name="{name}" {size}>\n  <data encoding="csv">\n{rows}\n</data>\n </layer>')
    lines += group("torches", [thing(f'gid="{gids["torch"]}"', x) for x in TORCHES])
    lines += group("gems", [thing(f'gid="{gids["gem"]}"', x, height - 1) for x, height in GEMS])
    lines += group("places", [thing('type="start"', 5)])
    (OUT / "level.tmx").write_text("\n".join([*lines, "</map>\n"]))


def notes(pitches, each, ring, rate):
    """Plucks, a semitone to a step from A. What rings past the end comes round to the start."""
    t, wave = np.arange(round(ring * rate)) / rate, np.zeros(round(len(pitches) * each * rate))
    for at, pitch in enumerate(pitches):
        if pitch is not None:
            phase = 2 * np.pi * 440 * 2 ** (pitch / 12) * t
            pluck = (np.sin(phase) + np.sin(3 * phase) / 6) * np.minimum(t * 300, 1) * (1 - t / ring) ** 3
            np.add.at(wave, (round(at * each * rate) + np.arange(len(t))) % len(wave), pluck)
    return 0.5 * wave / abs(wave).max()


def write_sounds(rate=16_000):
    t = np.linspace(0, 1, rate // 6)
    effects = {
        "jump": 0.3 * np.sin(2 * np.pi * (45 * t + 40 * t**2)) * (1 - t),
        "hurt": 0.25 * np.sign(np.sin(2 * np.pi * (40 * t - 15 * t**2))) * (1 - t),
        "gem": notes([7, 14, None, None], 0.07, 0.2, rate),
        "win": notes([3, 7, 10, 15, 19, None, None, None], 0.1, 0.4, rate),
    }
    for name, wave in effects.items():
        soundfile.write(OUT / f"{name}.wav", wave, rate, "PCM_U8")
    chords = [(-12, -5, 0, 3), (-16, -9, -4, 0), (-21, -9, -2, 7), (-14, -7, -2, 2)]
    tune = [chord[step] for chord in chords for step in (0, 1, 2, 3, 2, 1, 3, 2)]
    soundfile.write(OUT / "dusk.ogg", 0.5 * notes(tune, 0.3, 1.4, rate), rate)


if __name__ == "__main__":
    OUT.mkdir(exist_ok=True)
    glow = np.clip(1 - np.hypot(*np.mgrid[-63.5:64, -63.5:64]) / 64, 0, 1)
    glow = shaded(glow**0.9, [f"#ffffff{alpha:02x}" for alpha in (0, 30, 70, 120, 170, 215, 255)])
    for name, picture in (backdrops() | {"tree": tree(), "beacon": beacon(), "glow": glow}).items():
        picture.save(OUT / f"{name}.png", optimize=True)
    write_hero()
    write_map(write_tileset())
    write_sounds()
