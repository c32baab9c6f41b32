"""The manual's examples."""

import doctest
import os
import re
import shlex
import subprocess
import sys

import pytest

import tempter
from mazes import ROOT

PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if ">>>" in page.read_text("utf-8")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples(page):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {"tempter": tempter}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted > failed == 0


FUNCTIONS = [name for name in tempter.__all__ if name[0].islower() and name != "write_cases"]


@pytest.mark.parametrize(
    "owner", [tempter, *(getattr(tempter, name) for name in FUNCTIONS)], ids=lambda owner: owner.__name__
)
def test_the_example_in_the_help(owner):
    test = doctest.DocTestParser().get_doctest(owner.__doc__, {"tempter": tempter}, owner.__name__, None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted > failed == 0


def test_the_help_opens_with_a_map_of_every_function():
    assert [name for name in tempter.__all__ if name[0].islower() and name not in tempter.__doc__] == []


def test_the_grader_passes_a_right_program_and_fails_a_wrong_one(tmp_path):
    (grader,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "teaching.md").read_text("utf-8"), re.DOTALL
    )
    (tmp_path / "test_grade.py").write_text(grader)
    for arguments, status in (["-m", "tempter"], 0), (["-c", "print('YES ' * 100)"], 1):
        environment = {**os.environ, "PROGRAM": shlex.join([sys.executable, *arguments])}
        graded = subprocess.run(
            [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, env=environment, capture_output=True
        )
        assert graded.returncode == status
