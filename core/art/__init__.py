"""From SVG files, sheets, rigs and fonts to sprites in a queue."""
