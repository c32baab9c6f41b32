"""Prints the tables of docs/benchmarks.md, and fails on a wrong answer or a fall from its figures."""

import sys

import baseline
import counting
import effort
import fills
import gaps
import judge
import large
import levels
import measure
import puzzles
import roads
import routes
import scores
import simple_scores
import survey
import traps

# `large` forks, so it runs before any peer has started threads in this process.
BENCHMARKS = {
    "large": large.run,
    "judge": judge.run,
    "scaling": large.scaling,
    "promptness": large.promptness,
    "gaps": gaps.run,
    "fills": fills.run,
    "methods": baseline.methods,
    "traps": traps.run,
    "puzzles": puzzles.run,
    "routes": routes.run,
    "levels": levels.run,
    "roads": roads.run,
    "scores": scores.run,
    "simple": simple_scores.run,
    "effort": effort.run,
    "survey": survey.run,
    "counting": counting.run,
}

if __name__ == "__main__":
    chosen = set(sys.argv[1:]) or set(BENCHMARKS)
    if not chosen <= BENCHMARKS.keys():
        sys.exit(f"usage: benches/run [{' '.join(BENCHMARKS)}]")
    for name in filter(chosen.__contains__, BENCHMARKS):
        print(f"\n## {name}")
        BENCHMARKS[name]()
    sys.exit("\n".join(["\nFallen:", *measure.fallen]) if measure.fallen else 0)
