"""The baseline of counted work, which no clock moves.

`python benches/baseline.py` rewrites the records that `tests/test_counted_work.py` holds the solver to.
"""

import json
from collections import defaultdict
from math import exp, log
from pathlib import Path
from statistics import fmean

from measure import figures, header, row
from questions import Question, baseline
from tempter._core import _measure

RECORDS = Path(__file__).with_suffix(".json")
SEED = 1
# About half a second. A question that needs more has no record.
MOST_WORK = 100_000_000
# Differences of a few milliseconds do not count.
UNNOTICED = 1_000_000

Accounts = dict[str, tuple[int, float]]


def measured(question: Question, most_work: int = MOST_WORK, *without: str) -> tuple[int | None, Accounts]:
    """The work, or None if it is over the most, and each method's work and seconds."""
    _, function, maze, arguments, options = question
    is_done, accounts = _measure(function, maze, *arguments, **options, without=without, most_work=most_work)
    return sum(work for work, _ in accounts.values()) if is_done else None, accounts


def rewrite() -> None:
    records = {question.name: measured(question)[0] for question in baseline(SEED)}
    RECORDS.write_text(json.dumps(records, indent=0) + "\n", encoding="utf-8")


def methods() -> None:
    """Switches off each method in turn, on the questions that it works on. They are not the recorded ones."""
    ratios, rates = defaultdict[str, list[float]](list), defaultdict[str, list[tuple[int, float]]](list)
    quicker, questions = set(), baseline(SEED + 200)
    for question in questions:
        work, accounts = measured(question)
        for method, (own, seconds) in accounts.items():
            rates[method] += [(own, seconds)] * (seconds > 0.01)
            if method not in ("set-up", "varying", "restyling") and (work or own > MOST_WORK / 10):
                other = measured(question, min(MOST_WORK, 8 * ((work or MOST_WORK) + UNNOTICED)), method)[0]
                without = other or min(MOST_WORK, 8 * ((work or MOST_WORK) + UNNOTICED))
                ratios[method].append((without + UNNOTICED) / ((work or MOST_WORK) + UNNOTICED))
                if ratios[method][-1] < 1 / 3:
                    quicker.add(question.name)
                    print(f"{question.name}: {1 / ratios[method][-1]:.1f} times as quick without {method}")
    header(
        "Without",
        "Questions",
        "Over 3 times slower",
        "Over 3 times quicker",
        "Mean ratio",
        "ns a unit of its work",
    )
    means: dict[str, float] = {}
    for method, costs in sorted(ratios.items()):
        each = [1e9 * seconds / work for work, seconds in rates[method]]
        means |= {method: fmean(each)} if each else {}
        slower, faster = sum(ratio > 3 for ratio in costs), sum(ratio < 1 / 3 for ratio in costs)
        span = f"{min(each):.1f} to {max(each):.1f}" if each else ""
        row(method, len(costs), slower, faster, f"{exp(fmean(map(log, costs))):.2f}", span)
    figures(
        (f"of {len(questions)} questions, those three times quicker without some method", len(quicker), 1.5),
        (
            "time for a unit of work: the dearest method's mean against the cheapest's",
            max(means.values()) / min(means.values()),
            1.5,
        ),
    )


if __name__ == "__main__":
    rewrite()
