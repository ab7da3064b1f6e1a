"""From SVG files, rigs and fonts to sprites in a queue."""
