"""Sound and music: clips, the mixer that plays them, and the output that a platform lends it."""
