"""Images, as the grey levels that the core reads."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tempter._core import MazeError

try:
    from PIL import Image, ImageOps
except ImportError:
    raise ImportError("Maze.from_image needs Pillow: pip install pillow") from None

if TYPE_CHECKING:
    from collections.abc import Callable

    from tempter._files import _Source


def grey_levels(source: _Source | Image.Image, check_size: Callable[[int, int], None]) -> tuple[bytes, int]:
    """Native floats in reading order, and the width. The image is turned as a viewer would show it."""
    if not isinstance(source, Image.Image):
        with Image.open(source) as opened:  # type: ignore[arg-type]
            return grey_levels(opened, check_size)
    check_size(source.height, source.width)
    image = ImageOps.exif_transpose(source)
    if not image.mode.startswith(("I", "F")):  # those have more levels than a colour can hold
        image = image.convert("RGBA")
        opacity = image.getchannel("A").tobytes()
        if (place := len(opacity) - len(opacity.lstrip(b"\xff"))) < len(opacity):
            where = divmod(place, image.width)
            raise MazeError(f"the pixel at (row, col) = {where} is transparent; give the image a background")
        image = image.convert("L")
    return image.convert("F").tobytes(), image.width
