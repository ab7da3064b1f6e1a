"""The interface between the renderer and a backend. It assumes no GL."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from pvz.core.cells import Pixels, Size
from pvz.core.errors import PvzError
from pvz.core.frame import Frame
from pvz.core.images import Images
from pvz.core.platform import Platform
from pvz.core.surface import GL, Shown

if TYPE_CHECKING:
    from pvz.core.diagnostics.probe import Probe

# What `off` can name. docs/performance.md has the gain of each.
OPTIMISATIONS = {
    "layers": "draw an unchanged background or interface once, to a texture",
    "damage": "redraw only the regions that changed",
    "culling": "skip sprites that are off screen, invisible or covered",
    "static": "keep unchanged geometry in GPU buffers",
    "opaque": "draw a large opaque first sprite without blending",
    "shaders": "use the cheapest shader that the frame allows",
    "trim": "trim images' transparent borders",
    "sharing": "store identical images once",
    "compaction": "repack fragmented atlas pages",
    "units": "join several textures in one draw",
    "gc": "keep the garbage collector out of play",
}
# Each spoils the picture to take one kind of work away, which shows what that work costs.
OVERRIDES = {
    "null": "null driver",
    "no_draws": "no draw calls",
    "scissor": "1x1 scissor",
    "textures": "2x2 textures",
    "shader": "simplest shader",
}


class Feature(StrEnum):
    """What a backend may support beyond plain sprites. The game needs none of them."""

    MATERIALS = "custom shaders"  # sprites with a `Material`
    OFFSCREEN = "rendering to an image"  # `Renderer.render_image`
    COMMANDS = "custom commands"  # raw GL between sprites
    NEAREST = "the nearest filter"  # images with `filter="nearest"`
    MULTIPLY = "multiplying"  # `Blend.MULTIPLY`
    CANVASES = "canvases"  # `Renderer.canvas`


@dataclass(slots=True)
class FrameStats:
    """What drawing one frame took."""

    sprites: int = 0  # in the queue
    culled: int = 0  # sprites that were skipped as unseen
    draw_calls: int = 0  # that reached the driver
    texture_binds: int = 0  # that reached the driver
    state_changes: int = 0  # other than texture binds
    driver_calls: int = 0  # of every kind
    uploaded_bytes: int = 0  # sent to the driver
    texture_uploads: int = 0  # how many calls sent pixels


@dataclass(frozen=True)
class TextureUse:
    """The memory that a backend's textures take."""

    format: str = "RGBA"  # in which they are stored
    textures: int = 0  # how many there are
    bytes: int = 0  # in all
    bytes_saved: int = 0  # by compression
    error: float = 0  # of compression: root mean square, in levels of 255


@dataclass
class Target:
    """What a backend draws for. `size` and `bgra` may change between frames."""

    size: Size  # of the picture, in pixels
    images: Images  # that sprites refer to
    off: frozenset[str]  # the optimisations that the user switched off
    compress: bool  # whether lossy textures are allowed
    open_gl: Callable[[], GL]  # the surface's context, opened on first use, for the built-in backends
    overrides: frozenset[str] = frozenset()  # the analyser's ways of spoiling the picture that are on
    bgra: bool = False  # whether the window takes pixels more cheaply with blue first


class Backend(ABC):
    """Turns frames into pixels. A plugin registers the class."""

    name: ClassVar[str]  # by which it is chosen
    features: ClassVar[frozenset[Feature]] = frozenset()  # the optional ones that it has
    draws_with_gl: ClassVar[bool] = False  # straight onto the surface, so that `shown` is not asked for

    def __init__(self, target: Target) -> None:
        """Raise `Unsupported("reason")` if this backend cannot run here."""
        self.target = target  # what it draws for

    @abstractmethod
    def draw(self, frame: Frame) -> FrameStats:
        """Draw one whole frame on opaque black."""

    @abstractmethod
    def read_pixels(self) -> Pixels:
        """The frame just drawn: `(height, width, 4)`, top row first."""

    def shown(self) -> Shown:
        """The frame just drawn, for a window. Define it to lend the pixels, and to say what has changed."""
        return Shown(self.read_pixels())

    def draw_offscreen(self, frame: Frame, size: Size) -> Pixels:
        """For `Feature.OFFSCREEN`: the frame on a clear ground, with premultiplied alpha."""
        raise NotImplementedError

    def draw_canvas(self, image: int, frame: Frame, ground: tuple[float, ...] | None) -> FrameStats:
        """For `Feature.CANVASES`: draw into a canvas, over what it holds or a premultiplied `ground`."""
        raise NotImplementedError

    def read_canvas(self, image: int) -> Pixels:
        """For `Feature.CANVASES`: what one holds, with premultiplied alpha."""
        raise NotImplementedError

    def texture_use(self) -> TextureUse:
        """The figures that `pvz render --json` reports."""
        return TextureUse()

    def close(self) -> None:  # noqa: B027 - optional
        """Release whatever the backend holds."""

    def probe(self) -> "Probe | None":
        """What tells the analyser of this backend's workings."""
        return None


def identify_backend(thing: object) -> tuple[str, str]:
    """The key of what `pvz_register_backends` added."""
    if not (isinstance(thing, type) and issubclass(thing, Backend | Platform)):
        raise PvzError(f"pvz_register_backends takes subclasses of Backend or Platform, not {thing!r}")
    sort, name = "backend" if issubclass(thing, Backend) else "platform", getattr(thing, "name", None)
    if not isinstance(name, str) or name in ("", "auto"):
        raise PvzError(f"the {sort} {thing.__name__} needs a `name` other than 'auto'")
    if thing.__abstractmethods__:
        raise PvzError(f"the {sort} {name!r} must define {' and '.join(sorted(thing.__abstractmethods__))}")
    return sort, name
