"""Changes the mods of a game while it runs."""
