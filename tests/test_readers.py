"""Mazes in other characters, and images."""

import io
import struct
import sys
import zlib

import numpy as np
import pandas as pd
import PIL
import pytest
from PIL import Image

from mazes import SAMPLE_YES
from tempter import Maze, MazeError, read_cases

MAZE = Maze(SAMPLE_YES)
ENDS = {"start": (0, 0), "door": (2, 3)}
SPACES = {"walls": "#", "floor": " ", "start": "A", "door": "B"}


@pytest.mark.parametrize(
    ("text", "alphabet"),
    [
        ("S.#.\n..#.\n...E", {"door": "E"}),
        ("\n    S.X.\n    ..#.\n\n    ...G\n  ", {"door": "G"}),
        ("A # \n  # \n   B", SPACES),
        ("A #\r\n  #\r\n   B  \r\n\r\n", SPACES),
        (["A # \n", "  # \n", "   B\n"], SPACES),
        ("A #\n  #\n   B".encode("utf-16"), SPACES),
        ("0010\n0010\n0000", {"walls": "1", "floor": "0", **ENDS}),
        ("\ufeff0, 0, 1, 0\n0, 0, 1, 0\n0, 0, 0, 0\n", {"walls": "1", "floor": "0", **ENDS}),
        ("☺·█~\n··▓·\n···⌂", {"walls": "█▓", "floor": "·~", "start": "☺", "door": "⌂"}),
    ],
)
def test_from_text(text, alphabet):
    assert Maze.from_text(text, **alphabet) == MAZE


def test_from_text_takes_rules_and_several_ends():
    maze = Maze.from_text("S.E\n..E", door="E", via=[(1, 0)])
    assert (maze.door, maze.via) == (((0, 2), (1, 2)), ((1, 0),))
    assert Maze.from_text("S.\n..", door="start").door == "start"


@pytest.mark.parametrize(
    ("text", "alphabet", "message"),
    [
        ("S.\n?D", {}, r"line 2: unknown character '\?' at \(row, col\) = \(1, 0\)"),
        ("S..\n.D", {}, "line 2: ragged"),
        ("S.D", {"door": "E", "floor": ".D"}, "no door 'E'"),
        ("S.D", {"walls": "#."}, "both walls and floor"),
        ("S.D", {"door": "S"}, "both start and door"),
        ("\n    A #\n      B\n", SPACES, "dedent"),
        ("", {}, "no start"),
    ],
)
def test_bad_text_is_named(text, alphabet, message):
    with pytest.raises(MazeError, match=message):
        Maze.from_text(text, **alphabet)


def test_an_unknown_character_points_to_from_text():
    with pytest.raises(MazeError, match=r"Maze\.from_text"):
        Maze("S.E")


def test_walls_go_back_into_from_array():
    assert MAZE.walls[0] == [False, False, True, False]
    assert Maze.from_array(walls=MAZE.walls, **ENDS) == MAZE


def image(wall, floor, dtype=np.uint8):
    return Image.fromarray(np.where(MAZE.walls, wall, floor).astype(dtype))


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "I", "F"])
def test_light_is_floor_in_any_mode(mode):
    assert Maze.from_image(image(0, 255).convert(mode), **ENDS) == MAZE


@pytest.mark.parametrize("picture", [image(30, 90), image(300, 60000, np.uint16)], ids=["dim", "deep"])
def test_from_a_path_or_an_open_file(picture, tmp_path):
    picture.save(file := tmp_path / "maze.png")
    for source in file, str(file), io.BytesIO(file.read_bytes()):
        assert Maze.from_image(source, touching=False, **ENDS) == Maze(MAZE, touching=False)


def test_a_third_level_never_becomes_floor_silently():
    robots = image(0, 254)
    robots.putpixel((2, 1), 205)
    with pytest.raises(MazeError, match="grey levels 0, 205, 254; give threshold="):
        Maze.from_image(robots, **ENDS)
    with pytest.raises(MazeError, match="not a share"):
        Maze.from_image(robots, threshold=0.9, **ENDS)
    assert Maze.from_image(robots, threshold=205, **ENDS) == MAZE
    assert not Maze.from_image(robots, threshold=128, **ENDS).walls[1][2]


def test_bad_images(monkeypatch):
    with pytest.raises(MazeError, match=r"\(0, 0\) is transparent"):
        Maze.from_image(Image.new("RGBA", (4, 3)), **ENDS)
    with pytest.raises(MazeError, match="on a wall"):
        Maze.from_image(image(0, 0), **ENDS)
    with pytest.raises(MazeError, match="too large"):
        Maze.from_image(Image.new("1", (5000, 5000)), **ENDS)
    monkeypatch.delitem(sys.modules, "tempter._images")
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(ImportError, match="pip install pillow"):
        Maze.from_image("maze.png", **ENDS)


TILES = [[-1, -1, 42, -1], [-1, -1, 42, -1], [-1, -1, -1, -1]]


@pytest.mark.parametrize(
    "text",
    [
        "-1,-1,42,-1\n-1,-1,42,-1\n-1,-1,-1,-1",
        "\n-1,-1,42,-1,\r\n-1,-1,42,-1,\r\n-1,-1,-1,-1\n",
        "  -1 -1 42 -1\n  -1 -1 42 -1\n  -1 -1 -1 -1",
        '"-1";"-1";"42";"-1"\n"-1";"-1";"42";"-1"\n"-1";"-1";"-1";"-1"',
        "\n".join(map(str, TILES)),
        TILES,
        np.array(TILES).astype(str),
        pd.DataFrame(TILES),
    ],
)
def test_whole_tokens(text):
    assert Maze.from_text(text, walls=["42"], floor=["-1"], **ENDS) == MAZE
    assert Maze.from_text(text, walls=[42, 43], floor=range(-1, 5), **ENDS) == MAZE


def test_tokens_for_the_ends_and_for_empty_fields():
    assert Maze.from_text("10,,42,\n,,42,\n,,,11", walls=["42"], floor=[""], start="10", door=11) == MAZE
    with pytest.raises(MazeError, match="line 2: row 1 has a blank field"):
        Maze.from_text("-1,-1,-1\n-1,,-1", walls=["42"], floor=["-1"], start=(0, 0), door=(0, 2))


def test_rows_of_characters():
    rows = [list("A # "), list("  # "), list("   B")]
    assert Maze.from_text(rows, **SPACES) == Maze.from_text(np.array(rows), **SPACES) == MAZE


@pytest.mark.parametrize(
    ("text", "walls", "floor"), [("-1,42,-1\n-1,-1,-1", "42", "-1"), ("0 10 0\n0 10 0", "1", "0")]
)
def test_a_number_is_not_read_as_several_cells(text, walls, floor):
    with pytest.raises(MazeError, match=r"line 1: the field .* give lists of whole tokens"):
        Maze.from_text(text, walls=walls, floor=floor, start=(0, 0), door=(1, 0))


def test_groups_of_cells_are_no_numbers():
    assert Maze.from_text("0010 0\n0000 0", walls="1", floor="0", start=(0, 0), door=(1, 2)).shape == (2, 5)
    with pytest.raises(MazeError, match="give lists of whole tokens"):
        Maze.from_text(TILES, walls="42", floor="-1", **ENDS)
    with pytest.raises(MazeError, match=r"add it to walls= or floor=$"):
        Maze.from_text("S__\n_?D", floor="_")


@pytest.mark.parametrize("keyword", ["walls", "floor"])
def test_a_negative_number_is_ambiguous(keyword):
    with pytest.raises(MazeError, match=rf"\(0, 2\) is -1.*{keyword}=tiles >= 0.*{keyword}=grid [!=]= 0"):
        Maze.from_array(**{keyword: [[1, 0, -1]]}, start=(0, 0), door=(0, 1))


@pytest.mark.parametrize("comma", ",;\t")
@pytest.mark.parametrize(
    ("sheet", "grid"),
    [
        ("S,,#\n#,,D", "S.X\nX.D"),
        ("S,X,X\n,,\nX,X,D", "SXX\n...\nXXD"),
        (",S,#\n#,D,", ".SX\nXD."),
        ("S,#,\n#,D,", "SX.\nXD."),
        (",,\nS,#,D", "...\nSXD"),
    ],
)
def test_an_empty_field_is_never_dropped(comma, sheet, grid):
    sheet = sheet.replace(",", comma)
    for read in Maze, Maze.from_text, lambda text: Maze.from_text(text, walls=["#", "X", "wall"]):
        with pytest.raises(MazeError, match=r'blank field.*floor=\[""\]'):
            read(sheet)
    assert Maze.from_text(sheet, floor=[""]) == Maze(grid)


@pytest.mark.parametrize("read", [Maze, Maze.from_text])
def test_a_sheet_that_marks_its_floor_may_have_a_margin(read):
    assert read(",,,\n,S,.,\n,,,\n,X,D,") == Maze("S.\nXD")
    assert read('["S", "X"],\n["X", "D"],') == Maze("SX\nXD")


@pytest.mark.parametrize(
    ("text", "alphabet"),
    [("S #\n# D", {}), ("S##\n   \n##D", {}), ("S. .\n. .D", {}), (" S.\n.D ", {}), ("A, #\n#, B", SPACES)],
)
def test_a_space_is_neither_dropped_nor_made_a_cell_by_guess(text, alphabet):
    with pytest.raises(MazeError, match="spaces"):
        Maze.from_text(text, **alphabet)


@pytest.mark.parametrize(
    ("alphabet", "error", "message"),
    [
        ({"arrows": "^v<>"}, MazeError, 'has "v" for right'),
        ({"arrows": "←↑→↓"}, MazeError, 'has "←" for up'),
        ({"arrows": "udlr"}, MazeError, 'has "d" for right'),
        ({"arrows": ["North", "South", "East", "West"]}, MazeError, 'has "South" for right'),
        ({"arrows": set("^>v<")}, TypeError, "string or a list"),
        ({"arrows": "^>v<", "floor": ".>"}, MazeError, "both floor and the right arrow"),
    ],
)
def test_arrows_mean_what_they_show(alphabet, error, message):
    with pytest.raises(error, match=message):
        Maze.from_text("S>D", **alphabet)
    assert Maze.from_text("SdD", arrows="wdsa") == Maze.from_text("S>D", arrows="^>v<")


def test_rows_of_text_are_no_array():
    for rows in (
        [b"1101", b"1101", b"1111"],
        np.array([b"1101", b"1101", b"1111"]),
        [bytearray(b"1101\n")] * 3,
    ):
        with pytest.raises(MazeError, match=r"bytes of text.*from_text"):
            Maze.from_array(floor=rows, **ENDS)
    assert Maze.from_array(floor=[b"\1\1\0\1", b"\1\1\0\1", b"\1\1\1\1"], **ENDS) == MAZE


@pytest.mark.parametrize("rule", ["visit", "door", "via"])
def test_cells_from_data_frames_and_from_nonzero(rule):
    cells, mask = [(0, 3), (2, 1)], np.zeros((3, 4))
    mask[0, 3] = mask[2, 1] = 1
    for columns in None, ["row", "col"]:
        assert Maze(MAZE, **{rule: pd.DataFrame(cells, columns=columns)}) == Maze(MAZE, **{rule: cells})
    with pytest.raises(MazeError, match='first column is "x"'):
        Maze(MAZE, **{rule: pd.DataFrame(cells, columns=["x", "y"])})
    with pytest.raises(TypeError, match=r"\[\(0, 3\), \(2, 1\)\].*argwhere"):
        Maze(["S...", "....", "....", "...D"], **{rule: np.nonzero(mask)})
    mask[1, 1] = 1
    with pytest.raises(TypeError, match="argwhere"):
        Maze(MAZE, **{rule: np.nonzero(mask)})


def in_blocks(side):
    return Image.fromarray(np.kron(~np.array(MAZE.walls), np.full((side, side), 255)).astype("uint8"))


def test_cells_that_are_blocks_of_pixels():
    pixels = np.array(in_blocks(16))
    pixels[::16] = pixels[:, ::16] = 128
    assert Maze.from_image(Image.fromarray(pixels), cell=16, **ENDS) == MAZE
    with pytest.raises(MazeError, match="64 pixels wide and 48 high, which cell=10 does not divide"):
        Maze.from_image(in_blocks(16), cell=10, **ENDS)
    with pytest.raises(MazeError, match=r"\(0, 1\) is half wall and half floor"):
        Maze.from_image(in_blocks(8).crop((0, 0, 32, 16)), cell=16, threshold=127, start=(0, 0), door=(0, 1))


def test_the_median_decides_the_edge_of_a_round_lawn():
    for side in range(30, 200, 10):
        rows, cols = np.ogrid[:side, :side]
        lawn = np.hypot(rows - side / 2 + 0.5, cols - side / 2 + 0.5) < side / 2
        picture = Image.fromarray((lawn * 255).astype("uint8"))
        maze = Maze.from_image(picture, cell=10, threshold=128, start="anywhere", door="anywhere")
        assert maze.walls == (lawn.reshape(side // 10, 10, -1, 10).sum((1, 3)) < 50).tolist()


@pytest.mark.parametrize("maxval", [15, 100, 255, 1000, 65535])
@pytest.mark.parametrize("is_plain", [False, True])
def test_a_threshold_is_in_the_levels_of_the_pgm(maxval, is_plain):
    levels = [maxval, maxval, 9, 8, 0]
    packed = b"".join(level.to_bytes(1 + (maxval > 255), "big") for level in levels)
    file = f"P{2 if is_plain else 5}\n5 1\n{maxval}\n".encode()
    file += " ".join(map(str, levels)).encode() if is_plain else packed
    assert Maze.from_image(io.BytesIO(file), threshold=8, start=(0, 0), door=(0, 1)) == Maze("SD.XX")
    with pytest.raises(MazeError, match=f"levels 0, 8, 9, {maxval};"):
        Maze.from_image(io.BytesIO(file), start=(0, 0), door=(0, 1))


def test_a_colour_ppm_has_the_levels_that_pillow_gives():
    file = io.BytesIO(b"P6 4 1 15 " + bytes(level for level in (15, 15, 6, 5) for _ in "RGB"))
    for source in file, Image.open(file):
        assert Maze.from_image(source, threshold=100, start=(0, 0), door=(0, 1)) == Maze("SD.X")


def tiff(dtype, photometric, levels):
    """A file of one row."""
    order, pixels = dtype[0], np.array(levels, dtype)
    tags = {256: len(levels), 257: 1, 258: 8 * pixels.itemsize, 262: photometric, 273: 8, 279: pixels.nbytes}
    tags[339] = " uif".index(dtype[1])
    head = {"<": b"II", ">": b"MM"}[order] + struct.pack(f"{order}HI", 42, 8 + pixels.nbytes)
    entries = b"".join(struct.pack(f"{order}HHIH2x", tag, 3, 1, value) for tag, value in tags.items())
    return io.BytesIO(head + pixels.tobytes() + struct.pack(f"{order}H", len(tags)) + entries + bytes(4))


@pytest.mark.parametrize(
    ("dtype", "photometric", "light", "dark", "is_read"),
    [
        ("<u1", 0, 0, 255, True),
        ("<u2", 1, 65535, 0, True),
        ("<i4", 1, 5, -5, True),
        (">f4", 1, 1, 0, True),
        ("<u2", 0, 0, 65535, False),
        ("<f4", 0, 0, 1, False),
        ("<i1", 1, 100, -100, False),
        ("<u4", 1, 2**32 - 1, 0, False),
    ],
)
def test_a_tiff_never_swaps_walls_and_floor(dtype, photometric, light, dark, is_read):
    file, ends = tiff(dtype, photometric, [light, light, dark, light]), {"start": (0, 0), "door": (0, 1)}
    if is_read:
        assert Maze.from_image(file, **ends) == Maze("SDX.")
        return
    with pytest.raises(MazeError, match="this kind of TIFF"):
        Maze.from_image(file, **ends)
    with pytest.raises(MazeError, match="this kind of TIFF"):
        Maze.from_array(floor=Image.open(file), **ends)


def test_a_damaged_png_is_an_error_or_reads_as_the_whole_one():
    image(0, 255).save(file := io.BytesIO(), "png")
    whole, refused = file.getvalue(), 0
    for place in range(len(whole)):
        for damaged in whole[:place], whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :]:
            try:
                assert Maze.from_image(io.BytesIO(damaged), **ENDS) == MAZE
            except MazeError as error:
                assert "damaged" in str(error)
                refused += 1
    assert refused > len(whole)
    with pytest.raises(FileNotFoundError):
        Maze.from_image("absent.png", **ENDS)


@pytest.mark.parametrize(("bits", "row", "hidden"), [(2, b"\xf4", 1), (2, b"\x0c", 3), (4, b"\xff\x20", 2)])
def test_transparency_in_a_shallow_png(bits, row, hidden):
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", 4, 1, bits, 0, 0, 0, 0),
        b"tRNS" + struct.pack(">H", hidden),
        b"IDAT" + zlib.compress(b"\0" + row),
        b"IEND",
    ]
    file = b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    with pytest.raises(MazeError, match=r"\(0, 2\) is transparent"):
        Maze.from_image(io.BytesIO(b"\x89PNG\r\n\x1a\n" + file), start=(0, 0), door=(0, 1))


def test_two_colours_of_equal_brightness():
    pixels = np.where(np.array(MAZE.walls)[..., None], [255, 100, 100], [100, 179, 100]).astype("uint8")
    with pytest.raises(MazeError, match="equally bright"):
        Maze.from_image(Image.fromarray(pixels), **ENDS)
    assert Maze.from_image(Image.fromarray(pixels).getchannel("G"), **ENDS) == MAZE


@pytest.mark.parametrize("suffix", ["tiff", "png"])
@pytest.mark.parametrize(
    ("orientation", "undone"),
    [
        (2, Image.Transpose.FLIP_LEFT_RIGHT),
        (3, Image.Transpose.ROTATE_180),
        (6, Image.Transpose.ROTATE_90),
        (8, Image.Transpose.ROTATE_270),
    ],
)
def test_every_reader_turns_an_image_as_a_viewer_does(suffix, orientation, undone, tmp_path):
    path, exif = tmp_path / f"maze.{suffix}", Image.Exif()
    exif[0x0112] = orientation
    in_blocks(1).transpose(undone).save(path, exif=exif.tobytes())
    assert Maze.from_image(path, **ENDS) == MAZE
    with Image.open(path) as one, Image.open(path) as other:
        assert Maze.from_image(one, **ENDS) == Maze.from_array(floor=other, **ENDS) == MAZE
        assert Maze.from_image(one, **ENDS) == MAZE


@pytest.mark.skipif(PIL.__version__.startswith("9."), reason="it cannot write such a file")
def test_transparency_in_a_deep_png(tmp_path):
    Image.fromarray(np.array([[60000, 60000, 300]], "uint16")).save(tmp_path / "deep.png", transparency=300)
    with Image.open(tmp_path / "deep.png") as image:
        for read in Maze.from_image, lambda image, **ends: Maze.from_array(floor=image, **ends):
            with pytest.raises(MazeError, match=r"\(0, 2\) is transparent"):
                read(image, start=(0, 0), door=(0, 1))


def test_errors_about_images_name_their_cause(tmp_path, monkeypatch):
    with pytest.raises(TypeError, match=r"not ndarray; for an array, use Maze\.from_array"):
        Maze.from_image(np.ones((3, 4)), **ENDS)
    for suffix in "png", "jpg", "gif", "bmp", "tiff", "pgm":
        in_blocks(8).save(path := tmp_path / f"maze.{suffix}")
        for read in (
            lambda path: list(read_cases(path)),
            lambda path: Maze.from_text(path.read_bytes()),
            lambda path: Maze.from_map(path, **ENDS),
        ):
            with pytest.raises(MazeError, match="this is an image, not text"):
                read(path)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    with pytest.raises(MazeError, match="the image is too large"):
        Maze.from_image(path, **ENDS)
