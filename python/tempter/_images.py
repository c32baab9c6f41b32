"""Images, as the pixels that the core reads."""

from __future__ import annotations

import functools
import os
from array import array
from typing import TYPE_CHECKING

from tempter._core import MazeError

try:
    from PIL import Image, ImageChops, ImageOps, UnidentifiedImageError
except ImportError:
    raise ImportError("to read an image, tempter needs Pillow: pip install pillow") from None

if TYPE_CHECKING:
    from collections.abc import Callable

    from tempter._files import _Source

    _CheckSize = Callable[[int, int], None]


def grey_levels(source: _Source | Image.Image, check_size: _CheckSize) -> tuple[bytes, int]:
    """Native floats in reading order, and the width."""
    image = _opaque(_upright(source, check_size))
    return (image if _is_deep(image) else image.convert("L")).convert("F").tobytes(), image.width


def brightest_levels(source: Image.Image, check_size: _CheckSize) -> tuple[bytes, int]:
    """As `grey_levels`, but only black is zero."""
    image = _opaque(_upright(source, check_size))
    return functools.reduce(ImageChops.lighter, image.split()).convert("F").tobytes(), image.width


def colours(source: _Source | Image.Image, check_size: _CheckSize) -> tuple[bytes, int]:
    """Red, green and blue in reading order, on white where the image is transparent. And the width."""
    try:
        image = _upright(source, check_size)
    except UnidentifiedImageError:
        raise MazeError(
            f"{source!s} is not an image; for a drawing in text, give its .read_bytes()"
        ) from None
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
        try:
            with Image.open(source) as opened:  # type: ignore[arg-type]
                return _upright(opened, check_size)
        except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
            raise MazeError(f"the image is too large: it has over {Image.MAX_IMAGE_PIXELS} pixels") from error
    check_size(source.height, source.width)
    if source.format != "TIFF":
        return ImageOps.exif_transpose(source)
    # Pillow turns a TIFF as it loads it, but scrambles it if it can map the file by its name.
    name, source.filename = source.filename, ""  # type: ignore[attr-defined]
    try:
        return source.copy()
    finally:
        source.filename = name  # type: ignore[attr-defined]


def _is_deep(image: Image.Image) -> bool:
    """Whether it has more levels than a colour can hold."""
    return image.mode.startswith(("I", "F"))


def _opacity(image: Image.Image) -> Image.Image:
    """Pillow overlooks the transparent level of a 16-bit PNG."""
    hidden = image.info.get("transparency")
    if _is_deep(image):
        levels = array("f", image.convert("F").tobytes() if hidden is not None else b"")
        opaque = bytes(255 * (level != hidden) for level in levels) or b"\xff" * (image.width * image.height)
        return Image.frombytes("L", image.size, opaque)
    if isinstance(hidden, tuple) and max(hidden) > 255:
        image = image.copy()
        image.info["transparency"] = tuple(level >> 8 for level in hidden)
    return image.convert("RGBA").getchannel("A")


def _opaque(image: Image.Image) -> Image.Image:
    """In RGB, unless it is deep."""
    opacity = _opacity(image).tobytes()
    if (place := len(opacity) - len(opacity.lstrip(b"\xff"))) < len(opacity):
        where = divmod(place, image.width)
        raise MazeError(f"the pixel at (row, col) = {where} is transparent; give the image a background")
    return image if _is_deep(image) else image.convert("RGBA").convert("RGB")
