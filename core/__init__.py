"""The engine. These names are its whole public surface; docs/engine.md describes them."""

from pvz.core.art.library import Art, Picture
from pvz.core.art.loading import Loading
from pvz.core.art.particles import Burst, Particles
from pvz.core.art.puppets import Puppets
from pvz.core.art.rasteriser import Rasteriser
from pvz.core.art.text import Text
from pvz.core.backend import Backend, Feature, FrameStats, Target, TextureUse
from pvz.core.camera import Camera
from pvz.core.diagnostics.interface import Diagnostics
from pvz.core.errors import PvzError, Unsupported
from pvz.core.events import (
    CloseEvent,
    DropEvent,
    Event,
    GamepadEvent,
    KeyEvent,
    PointerEvent,
    ResizeEvent,
    TextEvent,
    WindowEvent,
)
from pvz.core.frame import Frame
from pvz.core.held import Held
from pvz.core.hookspecs import Registry, hookimpl
from pvz.core.image_files import load_image
from pvz.core.loop import Loop, Program
from pvz.core.maps.layers import MapLayer
from pvz.core.maps.objects import MapObject
from pvz.core.maps.tile_map import TileMap
from pvz.core.maps.tiles import Tile
from pvz.core.materials import Material, Shader
from pvz.core.offscreen import Canvas
from pvz.core.opening import open_renderer, run
from pvz.core.planning import CachedLayer, Costs, Layout, Patch, Plan, Planner
from pvz.core.platform import Platform
from pvz.core.queue import Blend, Layer, RenderQueue
from pvz.core.renderer import Renderer
from pvz.core.scene import Node
from pvz.core.shapes import Shapes
from pvz.core.sheets import load_sheet
from pvz.core.sheets.animations import Animations
from pvz.core.sheets.grid import load_grid
from pvz.core.sound.clip import Clip
from pvz.core.sound.files import load_sound
from pvz.core.sound.mixer import Mixer
from pvz.core.sound.opening import open_mixer
from pvz.core.sound.output import Channel, SoundOutput
from pvz.core.sound.playing import Playing
from pvz.core.storage import Storage
from pvz.core.surface import Shown, Surface, SurfaceOptions

__all__ = [
    "Animations",
    "Art",
    "Backend",
    "Blend",
    "Burst",
    "CachedLayer",
    "Camera",
    "Canvas",
    "Channel",
    "Clip",
    "CloseEvent",
    "Costs",
    "Diagnostics",
    "DropEvent",
    "Event",
    "Feature",
    "Frame",
    "FrameStats",
    "GamepadEvent",
    "Held",
    "KeyEvent",
    "Layer",
    "Layout",
    "Loading",
    "Loop",
    "MapLayer",
    "MapObject",
    "Material",
    "Mixer",
    "Node",
    "Particles",
    "Patch",
    "Picture",
    "Plan",
    "Planner",
    "Platform",
    "Playing",
    "PointerEvent",
    "Program",
    "Puppets",
    "PvzError",
    "Rasteriser",
    "Registry",
    "RenderQueue",
    "Renderer",
    "ResizeEvent",
    "Shader",
    "Shapes",
    "Shown",
    "SoundOutput",
    "Storage",
    "Surface",
    "SurfaceOptions",
    "Target",
    "Text",
    "TextEvent",
    "TextureUse",
    "Tile",
    "TileMap",
    "Unsupported",
    "WindowEvent",
    "hookimpl",
    "load_grid",
    "load_image",
    "load_sheet",
    "load_sound",
    "open_mixer",
    "open_renderer",
    "run",
]
