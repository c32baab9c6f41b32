"""No question gets slower unseen. `python benches/baseline.py` rewrites the records."""

import json

import pytest

from baseline import RECORDS, SEED, measured
from questions import KINDS

# A tenth of a millisecond, so that the smallest records leave some room.
SLACK = 20_000


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_no_question_takes_three_times_its_record(kind):
    records, slower = json.loads(RECORDS.read_text(encoding="utf-8")), {}
    for question in kind(SEED):
        if (record := records[question.name]) is not None:
            work, _ = measured(question, 3 * record + SLACK)
            if work is None or work > 3 * record + SLACK:
                slower[question.name] = record
    assert slower == {}
