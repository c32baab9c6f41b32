"""Images, as the pixels that the core reads."""

from __future__ import annotations

import functools
import os
from array import array
from itertools import combinations
from typing import IO, TYPE_CHECKING, Any

from tempter._core import MazeError

try:
    from PIL import Image, ImageChops, ImageOps, UnidentifiedImageError
    from PIL.TiffImagePlugin import PHOTOMETRIC_INTERPRETATION, SAMPLEFORMAT
except ImportError:
    raise ImportError("to read an image, tempter needs Pillow: pip install pillow") from None

if TYPE_CHECKING:
    from collections.abc import Callable

    from tempter._files import _Source

    _CheckSize = Callable[[int, int], None]

_FEW_COLOURS = 8
_MAXVAL = "tempter.maxval"
_WHITE_IS_ZERO, _UNSIGNED = 0, 1  # as a TIFF's tags say them


def is_image(file: IO[bytes]) -> bool:
    try:
        Image.open(file)
    except UnidentifiedImageError:
        return False
    except Exception:  # too large or damaged, as reading it will say
        pass
    return True


def grey_levels(source: _Source | Image.Image, check_size: _CheckSize) -> tuple[bytes, int]:
    """Native floats in reading order, and the width."""
    upright = _upright(source, check_size)
    image = _opaque(upright)
    if not _is_deep(image):
        _refuse_equal_brightness(image)
        image = image.convert("L")
    if maxval := upright.info.get(_MAXVAL):
        scale = maxval / (65535 if _is_deep(image) else 255)
        image = image.convert("F").point(lambda level: level * scale + 0.5).convert("I")
    return image.convert("F").tobytes(), image.width


def _refuse_equal_brightness(image: Image.Image) -> None:
    """In a picture of a few colours, two that come out as one grey may be a wall and floor."""
    few: list[tuple[int, Any]] = sorted(image.getcolors(_FEW_COLOURS) or [], reverse=True)
    # Among more colours than three, a threshold is asked for anyway, unless the rest are only marks.
    for (_, one), (count, other) in combinations(few if len(few) <= 3 else few[:2], 2):
        swatches = [Image.new("RGB", (1, 1), colour) for colour in (one, other)]
        greys = [swatch.convert("L").tobytes()[0] for swatch in swatches]
        is_distinct = max(ImageChops.difference(*swatches).tobytes()) > 32
        is_only_a_mark = len(few) > 2 and 100 * count < image.width * image.height
        if is_distinct and abs(greys[0] - greys[1]) <= 2 and not is_only_a_mark:
            raise MazeError(
                f"the colours {one} and {other} are equally bright, so neither is the lighter; "
                'give one channel, as in image.convert("RGB").getchannel("R"), or use Maze.from_array'
            )


def brightest_levels(source: Image.Image, check_size: _CheckSize) -> tuple[bytes, int]:
    """As `grey_levels`, but only black is zero."""
    image = _opaque(_upright(source, check_size))
    return functools.reduce(ImageChops.lighter, image.split()).convert("F").tobytes(), image.width


def colours(source: _Source | Image.Image, check_size: _CheckSize) -> tuple[bytes, int]:
    """Red, green and blue in reading order, on white where the image is transparent. And the width."""
    image = _upright(source, check_size)
    opacity = _opacity(image)
    if _is_deep(image):
        levels = image.convert("F")
        scale = 255 / max(memoryview(levels.tobytes()).cast("f"), default=1) if levels.getbbox() else 1
        image = levels.point(lambda level: level * scale)
    white = Image.new("RGB", image.size, "white")
    white.paste(image.convert("RGBA"), mask=opacity)
    return white.tobytes(), image.width


def _upright(source: _Source | Image.Image, check_size: _CheckSize) -> Image.Image:
    """Turned as a viewer would show it."""
    if not isinstance(source, Image.Image):
        if not (isinstance(source, str | bytes | os.PathLike) or hasattr(source, "read")):
            rule = f"an image is a path, an open file or a Pillow image, not {type(source).__name__}"
            raise TypeError(f"{rule}; for an array, use Maze.from_array or PIL.Image.fromarray")
        return _from_file(source, check_size)
    check_size(source.height, source.width)
    if source.format != "TIFF":
        return ImageOps.exif_transpose(source)
    _refuse_unconverted_levels(source)
    # Pillow turns a TIFF as it loads it, but scrambles it if it can map the file by its name.
    name, source.filename = source.filename, ""  # type: ignore[attr-defined]
    try:
        return source.copy()
    finally:
        source.filename = name  # type: ignore[attr-defined]


def _from_file(source: Any, check_size: _CheckSize) -> Image.Image:
    try:
        with Image.open(source) as opened:
            if opened.format == "PNG" and opened.fp:
                Image.open(opened.fp).verify()  # loading passes over the pixels' checksums
            # Pillow stretches a PGM's levels to 255 or 65535, and only its decoder knows the file's own.
            if opened.format == "PPM" and opened.mode in ("L", "I"):
                arguments = opened.tile[0][3]
                if opened.tile[0][0] != "raw" and isinstance(arguments, tuple):
                    opened.info[_MAXVAL] = arguments[-1]
            return _upright(opened, check_size)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise MazeError(f"the image is too large: it has over {Image.MAX_IMAGE_PIXELS} pixels") from error
    except UnidentifiedImageError as error:
        raise MazeError("this is not an image that Pillow can read, or it is damaged") from error
    except Exception as error:  # Pillow's decoders raise errors of many types, even SyntaxError
        if isinstance(error, MazeError | MemoryError) or getattr(error, "filename", None):
            raise
        raise MazeError(f"the image is damaged: {str(error)!r}") from error


def _refuse_unconverted_levels(tiff: Any) -> None:
    """Pillow does not invert a deep WhiteIsZero TIFF, and mistakes the sign or byte order of some kinds."""
    samples = tiff.tag_v2.get(SAMPLEFORMAT, [_UNSIGNED])[0]
    if tiff.mode in ("I", "F"):
        is_plain = samples != _UNSIGNED and (tiff.tag_v2.prefix == b"II" or tiff.info["compression"] == "raw")
    else:
        is_plain = samples == _UNSIGNED
    if not is_plain or (_is_deep(tiff) and tiff.tag_v2.get(PHOTOMETRIC_INTERPRETATION) == _WHITE_IS_ZERO):
        raise MazeError(
            "Pillow may mistake light for dark in this kind of TIFF; save it as a PNG in an editor"
        )


def _is_deep(image: Image.Image) -> bool:
    """Whether it has more levels than a colour can hold."""
    return image.mode.startswith(("I", "F"))


def _opacity(image: Image.Image) -> Image.Image:
    """Pillow scales a PNG's levels to 8 bits, but not the transparent one, and overlooks that at 16 bits."""
    hidden = image.info.get("transparency")
    if _is_deep(image):
        levels = array("f", image.convert("F").tobytes() if hidden is not None else b"")
        opaque = bytes(255 * (level != hidden) for level in levels) or b"\xff" * (image.width * image.height)
        return Image.frombytes("L", image.size, opaque)
    if isinstance(hidden, tuple) and max(hidden) > 255:
        image = image.copy()
        image.info["transparency"] = tuple(level >> 8 for level in hidden)
    elif image.mode == "L" and isinstance(hidden, int):
        used = [level for level, count in enumerate(image.histogram()) if count]
        for scale in 85, 17:  # for 2 and for 4 bits
            if hidden * scale <= 255 and all(level % scale == 0 for level in used):
                return image.point([255 * (level != hidden * scale) for level in range(256)])
    return image.convert("RGBA").getchannel("A")


def _opaque(image: Image.Image) -> Image.Image:
    """In RGB, unless it is deep."""
    opacity = _opacity(image).tobytes()
    if (place := len(opacity) - len(opacity.lstrip(b"\xff"))) < len(opacity):
        where = divmod(place, image.width)
        raise MazeError(f"the pixel at (row, col) = {where} is transparent; give the image a background")
    return image if _is_deep(image) else image.convert("RGBA").convert("RGB")
