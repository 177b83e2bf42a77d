"""https://html.spec.whatwg.org/multipage/canvas.html#canvasrenderingcontext2d"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Literal

from hostobjects.canvas.image_data import ImageData
from hostobjects.canvas.paths import CanvasPath, Path2D, affine_from, check_radii, is_inside, is_near
from hostobjects.canvas.styles import DEFAULTS, CanvasGradient, CanvasPattern, DrawingStyles, font_pixels
from hostobjects.dom.element import Element
from hostobjects.idl import Current, DOMException, Double, NullToEmpty, PlatformObject, Readonly, interface, method
from hostobjects.layout.font_metrics import ASCENT, LINE_HEIGHT, width_in_ems
from hostobjects.layout.geometry import MatrixInit
from hostobjects.svg.affine import Affine
from hostobjects.svg.outline import Outline
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from hostobjects.canvas.element import HTMLCanvasElement
    from hostobjects.canvas.image_bitmap import ImageBitmap
    from hostobjects.layout.matrix import DOMMatrix

FillRule = Literal["nonzero", "evenodd"]

_MOST_SAVED_STATES = 16_384
_DESCENT, _CAP_HEIGHT = LINE_HEIGHT - ASCENT, 0.7
_BASELINES = {"top": 0.8, "hanging": _CAP_HEIGHT, "middle": 0.3, "ideographic": -_DESCENT, "bottom": -0.2}


@interface(exposed="all")
class TextMetrics(PlatformObject):
    width: Readonly[float]
    actual_bounding_box_left: Readonly[float]
    actual_bounding_box_right: Readonly[float]
    actual_bounding_box_ascent: Readonly[float]
    actual_bounding_box_descent: Readonly[float]
    font_bounding_box_ascent: Readonly[float]
    font_bounding_box_descent: Readonly[float]

    def __init__(self, text: str, state: dict[str, Any]) -> None:
        size, baseline = font_pixels(state["font"]), _BASELINES.get(state["baseline"], 0)
        self.width = width_in_ems(text) * size
        self.actual_bounding_box_left = self.width * {"center": 0.5, "end": 1, "right": 1}.get(state["align"], 0)
        self.actual_bounding_box_right = self.width - self.actual_bounding_box_left
        self.actual_bounding_box_ascent = ((_CAP_HEIGHT if text.strip() else 0) - baseline) * size
        self.actual_bounding_box_descent = baseline * size
        self.font_bounding_box_ascent = (ASCENT - baseline) * size
        self.font_bounding_box_descent = (_DESCENT + baseline) * size


class _LostBitmap(PlatformObject):
    """The operations on pixels, which only check their arguments."""

    @method
    def is_context_lost(self) -> bool:
        return True

    @method
    def clear_rect(self, x: float, y: float, width: float, height: float) -> None: ...

    @method
    def fill_rect(self, x: float, y: float, width: float, height: float) -> None: ...

    @method
    def stroke_rect(self, x: float, y: float, width: float, height: float) -> None: ...

    @method
    def fill_text(self, text: str, x: float, y: float, max_width: float = math.inf) -> None: ...

    @method
    def stroke_text(self, text: str, x: float, y: float, max_width: float = math.inf) -> None: ...

    @method
    def fill(self, path: Path2D | str = "nonzero", rule: FillRule = "nonzero") -> None: ...

    @method
    def clip(self, path: Path2D | str = "nonzero", rule: FillRule = "nonzero") -> None: ...

    @method
    def stroke(self, path: Path2D | None = None) -> None: ...

    @method
    def draw_image(self, image: Element | ImageBitmap, x: float, y: float, *more: float) -> None: ...

    @method
    def put_image_data(self, data: ImageData, x: int, y: int, *dirty: int) -> None: ...

    @method
    def get_image_data(self, scope: Current[GlobalScope], x: int, y: int, width: int, height: int) -> ImageData:
        return self.create_image_data(scope, width, height)

    @method
    def create_image_data(self, scope: Current[GlobalScope], width: ImageData | int, height: int = 0) -> ImageData:
        if isinstance(width, ImageData):
            return ImageData(scope, width.width, width.height)
        return ImageData(scope, abs(width), abs(height))


@interface()
class CanvasRenderingContext2D(CanvasPath, DrawingStyles, _LostBitmap):
    canvas: Readonly[HTMLCanvasElement]

    def __init__(self, canvas: HTMLCanvasElement) -> None:
        self.canvas = canvas
        self.reset()

    @method
    def reset(self) -> None:
        self.state, self.matrix, self.steps = dict(DEFAULTS), Affine(), []
        self._saved: list[tuple[dict[str, Any], Affine]] = []

    @method
    def save(self) -> None:
        if len(self._saved) < _MOST_SAVED_STATES:
            self._saved.append((dict(self.state), self.matrix))

    @method
    def restore(self) -> None:
        if self._saved:
            self.state, self.matrix = self._saved.pop()

    @method
    def transform(self, a: float, b: float, c: float, d: float, e: float, f: float) -> None:
        if math.isfinite(a + b + c + d + e + f):
            self.matrix = self.matrix.times(Affine(a, b, c, d, e, f))

    @method
    def scale(self, x: float, y: float) -> None:
        self.transform(x, 0, 0, y, 0, 0)

    @method
    def translate(self, x: float, y: float) -> None:
        self.transform(1, 0, 0, 1, x, y)

    @method
    def rotate(self, angle: float) -> None:
        if math.isfinite(angle):
            self.transform(math.cos(angle), math.sin(angle), -math.sin(angle), math.cos(angle), 0, 0)

    @method
    def get_transform(self) -> DOMMatrix:
        return self.matrix.to_dom()

    @method
    def set_transform(self, first: MatrixInit | float | None = None, *rest: float) -> None:
        if first is not None and not isinstance(first, dict) and len(rest) < 5:
            raise TypeError("a transform needs 6 numbers")
        matrix = affine_from(first) if first is None or isinstance(first, dict) else Affine(first, *rest[:5])
        if math.isfinite(sum(matrix)):
            self.matrix = matrix

    @method
    def reset_transform(self) -> None:
        self.matrix = Affine()

    @method
    def begin_path(self) -> None:
        self.steps = []

    @method
    def is_point_in_path(self, scope: Current[GlobalScope], *arguments: object) -> bool:
        outline, point, rest = self._path_and_point(scope, arguments)
        return is_inside(outline, point, scope.realm.convert(rest[0] or "nonzero", FillRule) if rest else "nonzero")

    @method
    def is_point_in_stroke(self, scope: Current[GlobalScope], *arguments: object) -> bool:
        """Departure: the line is solid, with round ends and joins."""
        outline, point, _ = self._path_and_point(scope, arguments)
        a, b, c, d, _, _ = self.matrix
        return is_near(outline, point, self.state["width"] / 2 * math.sqrt(abs(a * d - b * c)))

    @method
    def measure_text(self, text: str) -> TextMetrics:
        return TextMetrics(text, self.state)

    @method
    def create_linear_gradient(self, x0: Double, y0: Double, x1: Double, y1: Double) -> CanvasGradient:
        return CanvasGradient()

    @method
    def create_radial_gradient(
        self, x0: Double, y0: Double, r0: Double, x1: Double, y1: Double, r1: Double
    ) -> CanvasGradient:
        check_radii(r0, r1)
        return CanvasGradient()

    @method
    def create_conic_gradient(self, angle: Double, x: Double, y: Double) -> CanvasGradient:
        return CanvasGradient()

    @method
    def create_pattern(self, image: Element | ImageBitmap, repetition: NullToEmpty) -> CanvasPattern:
        if repetition not in ("", "repeat", "repeat-x", "repeat-y", "no-repeat"):
            raise DOMException(f"{repetition[:100]!r} is not a kind of repetition", "SyntaxError")
        return CanvasPattern()

    def _path_and_point(
        self, scope: GlobalScope, arguments: tuple[object, ...]
    ) -> tuple[Outline, complex, tuple[object, ...]]:
        if arguments and isinstance(path := arguments[0], Path2D):
            outline, arguments = path.outline(self.matrix), arguments[1:]
        else:
            outline = self.outline(Affine())
        if len(arguments) < 2:
            raise TypeError("a point needs 2 numbers")
        x, y = (scope.realm.convert(each, float) for each in arguments[:2])
        return outline if math.isfinite(x + y) else [], complex(x, y), arguments[2:]
