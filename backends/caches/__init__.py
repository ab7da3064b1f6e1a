"""Keeps the pixels that the planner finds worth keeping."""
