"""Sound: descriptions that plugins register, a synthesiser for them, and the process that plays them."""
