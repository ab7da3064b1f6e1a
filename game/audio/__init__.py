"""Sound: descriptions that plugins register, a synthesiser for them, and the choice of what to play."""
