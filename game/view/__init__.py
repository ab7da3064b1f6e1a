"""Turns any world into sprites. It names no species, and only reads."""
