"""Finds what a frame shares with the last one, and keeps the pixels."""
