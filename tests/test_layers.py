"""The core's folders are layers: each imports only from those before it."""

import re

import pytest

from mazes import ROOT

LAYERS = [
    "base",
    "maze",
    "input",
    "problem",
    "presolve",
    "bounds",
    "engines",
    "looks",
    "solver",
    "reasons",
    "output",
    "teaching",
    "python",
]


def names_after(prefix, code):
    """The first name of each path that follows `prefix::`, in a group too: a and c of `{a::{b}, c}`."""
    names = set()
    for match in re.finditer(rf"\b{prefix}::(?=(\w+|\{{[^;]*))", code):
        depth, last = 0, ""
        for token in re.findall(r"\w+|[{},]", match[1]):
            depth += (token == "{") - (token == "}")
            if token.isidentifier() and depth <= 1 and last in ("", "{", ","):
                names.add(token)
            if depth == 0:
                break
            last = token
    return names - {"self"}


def imported(folder, prefix):
    files = [folder.with_suffix(".rs"), *folder.rglob("*.rs")]
    code = "".join(file.read_text("utf-8") for file in files if file.exists() and "tests" not in file.name)
    return names_after(prefix, code)


@pytest.mark.parametrize(
    ("prefix", "code"),
    [
        ("crate", "use crate::a::x; fn f() { crate::b::y(1, z) }"),
        ("crate", "use crate::{a, b};"),
        ("crate", "use crate::{\n    self,\n    a::{x, y::{z}},\n    b as w,\n};"),
        ("engines", "use crate::engines::{a::X, b};"),
        ("engines", "use crate::{engines::{a, b}, maze::{x, y}, base};"),
        ("super", "use super::super::{a, b};"),
    ],
)
def test_every_form_of_import_is_seen(prefix, code):
    assert names_after(prefix, code) - {"super"} == {"a", "b"}


def test_every_folder_is_a_layer():
    assert {path.name for path in (ROOT / "src").iterdir()} == {*LAYERS, "tests", "lib.rs"}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_below(layer):
    assert imported(ROOT / "src" / layer, "crate") <= set(LAYERS[: LAYERS.index(layer) + 1])


def test_no_engine_imports_another():
    engines = {path.stem for path in (ROOT / "src" / "engines").iterdir()} - {"mod", "outcome"}
    for engine in engines:
        assert imported(ROOT / "src" / "engines" / engine, "(?:engines|super)") & engines <= {engine}
