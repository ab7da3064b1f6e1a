"""Mods without code: folders of TOML files and images. docs/mods.md has the format."""
