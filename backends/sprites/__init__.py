"""From a frame to quads, and from quads to draws."""
