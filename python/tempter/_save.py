"""Saving: pictures in the format that the name asks for, and files that a failure leaves as they were."""

from __future__ import annotations

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tempter._core import Trace
from tempter._files import is_open_on, write_whole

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
# A file may be writable but not replaceable: its folder is read-only, or it is mounted, in use or another's.
_CANNOT_REPLACE = errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY, errno.EINVAL


def save(drawable: Any, path: str | os.PathLike[str], **options: object) -> None:
    if isinstance(drawable, Trace) and Path(path).suffix.lower() in (".html", ".htm"):
        write_file(path, _PAGE.format(drawable._repr_html_()).encode())
    else:
        encode = encoder(path)
        write_file(path, encode(drawable.to_svg(**options)))


def encoder(path: str | os.PathLike[str]) -> Callable[[str], bytes]:
    """What makes the file's bytes of an SVG. A name that promises another format is refused."""
    suffix = Path(path).suffix
    if suffix.lower() not in ("", ".svg", ".png"):
        raise ValueError(
            f"a picture's name must end in .svg or .png, not {suffix!r}; "
            "only a Trace or a Counterexample saves as .html"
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


def write_file(path: str | bytes | os.PathLike[str] | os.PathLike[bytes], data: bytes) -> None:
    """The one way in which the package writes to a path. If it fails, what was there stays."""
    name = os.fsdecode(path)
    try:
        output = next((number for number in (1, 2) if is_open_on(number, name)), None)
        if output or (os.path.exists(name) and not os.path.isfile(name)):
            with open(output or name, "wb", buffering=0, closefd=not output) as stream:
                write_whole(stream, data)
        elif not _replace(name, data):
            _overwrite(name, data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


def _replace(name: str, data: bytes) -> bool:
    """Renames a finished draft to `name`, unless the draft cannot stand in for the old file."""
    old = None
    with suppress(FileNotFoundError):
        old = os.stat(name)
    # An empty file has nothing to lose, and is often a temporary one that the caller holds open.
    if old and not (old.st_size and old.st_nlink == 1 and os.access(name, os.W_OK)):
        return False
    target = os.path.realpath(name) if os.path.islink(name) else name
    draft = os.path.join(os.path.dirname(target), f".tempter-{os.urandom(8).hex()}")
    try:
        with open(draft, "xb", buffering=0) as file:
            if old and os.name == "posix":
                os.chown(draft, old.st_uid, old.st_gid)
                shutil.copystat(name, draft)
            write_whole(file, data)
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        if old and error.errno in _CANNOT_REPLACE:
            return False
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)
    return True


def _overwrite(name: str, data: bytes) -> None:
    """Cuts nothing off until all is written, so that the old bytes still have their room to go back to."""
    with open(name, "r+b", buffering=0) as file:
        old = file.read()
        try:
            file.seek(0)
            write_whole(file, data)
        except BaseException:
            spoilt = file.tell()
            file.truncate(len(old))
            file.seek(0)
            write_whole(file, old[:spoilt])
            raise
        file.truncate()
