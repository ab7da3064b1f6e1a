"""The game kernel and the names that content plugins build on."""
