"""Draws the peer table as an SVG bar chart."""

PANEL, BAR, LABEL, LONGEST = 230, 17, 58, 116


def chart(results):
    """`results` maps (driver, scene) to each engine's milliseconds, or None where it failed."""
    drivers = list(dict.fromkeys(driver for driver, _ in results))
    scenes = list(dict.fromkeys(scene for _, scene in results))
    row_height = 42 + BAR * max(map(len, results.values()))
    marks = []
    for (driver, scene), times in results.items():
        x, y = 12 + PANEL * scenes.index(scene), 50 + row_height * drivers.index(driver)
        marks.append(f'<text x="{x}" y="{y}" font-weight="bold">{scene} on {driver}</text>')
        slowest = max(filter(None, times.values()), default=1)
        for row, (engine, took) in enumerate(times.items(), 1):
            width, top = max(1, LONGEST * (took or 0) / slowest), y + row * BAR
            fill = {"pvz": "#2f8f3a", "software": "#7cc36b", "floor": "#d5d5d5"}.get(engine, "#8b93a1")
            label = f"{took:.2f}" if took else "crashed"
            marks += [
                f'<text x="{x}" y="{top}">{engine}</text>',
                f'<rect x="{x + LABEL}" y="{top - 11}" width="{width:.1f}" height="13" fill="{fill}"/>',
                f'<text x="{x + LABEL + width + 4:.1f}" y="{top}">{label}</text>',
            ]
    size = f'width="{PANEL * len(scenes) + 12}" height="{30 + row_height * len(drivers)}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">',
            '<rect width="100%" height="100%" fill="white"/>',
            '<text x="12" y="22" font-size="14">Median milliseconds a frame; shorter is better</text>',
            *marks,
            "</svg>\n",
        ]
    )
