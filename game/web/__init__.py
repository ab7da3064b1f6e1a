"""Makes a static site of the game, or of a program. The page itself is in backends/browser."""
