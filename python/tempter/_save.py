"""Pictures as files, in the format that the name asks for."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tempter._core import Trace

if TYPE_CHECKING:
    from collections.abc import Callable

_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>A search through a maze</title>
{}
</html>
"""
_FONTS = "Helvetica", "Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans"
_ZOOM = 2  # so that it stays sharp on a slide


def save(drawable: Any, path: str | os.PathLike[str], **options: object) -> None:
    if isinstance(drawable, Trace) and Path(path).suffix.lower() in (".html", ".htm"):
        Path(path).write_text(_PAGE.format(drawable._repr_html_()), "utf-8")
    else:
        encode = encoder(path)
        Path(path).write_bytes(encode(drawable.to_svg(**options)))


def encoder(path: str | os.PathLike[str]) -> Callable[[str], bytes]:
    """What makes the file's bytes of an SVG. A name that promises another format is refused."""
    suffix = Path(path).suffix
    if suffix.lower() not in ("", ".svg", ".png"):
        raise ValueError(
            f"a picture's name must end in .svg or .png, not {suffix!r}; only a Trace saves as .html"
        )
    return _png_encoder() if suffix.lower() == ".png" else str.encode


def _png_encoder() -> Callable[[str], bytes]:
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise ImportError("to write a PNG, tempter needs its extra `png`: pip install resvg-py") from None

    def encode(svg: str) -> bytes:
        families = ", ".join(f'"{font}"' for font in _FONTS)
        return svg_to_bytes(svg, zoom=_ZOOM, style_sheet=f"text {{ font-family: {families} }}")

    # resvg leaves out the text for which it has no font, and says nothing.
    probe = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text y="9">{}</text></svg>'
    if encode(probe.format("S")) == encode(probe.format("")):
        raise OSError(f"the text in a PNG needs one of these fonts to be installed: {', '.join(_FONTS)}")
    return encode
