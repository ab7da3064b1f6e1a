"""Maps from Tiled. docs/maps.md describes them."""
