"""The running game: its loop, its stack of screens, and the types that interface plugins build on."""

from pvz.game.app.scene import level_scene

__all__ = ["level_scene"]
