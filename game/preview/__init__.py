"""Characters outside a game, for those who draw them: in a window, or on a sheet."""
