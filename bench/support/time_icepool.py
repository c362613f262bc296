"""Times one icepool expression, given as the argument, and prints the findings as JSON."""

import gc
import json
import statistics
import sys
import time

import icepool
import icepool.math
from icepool.evaluator.multiset_evaluator_base import MultisetEvaluatorBase


def forget_results():
    """icepool remembers whole results between calls and Reckoner does not, so both start afresh.

    Its table of binomial coefficients is no result, and stays.
    """
    for thing in gc.get_objects():
        if isinstance(thing, MultisetEvaluatorBase):
            vars(thing).pop("_cache", None)
        elif type(thing).__name__ == "_lru_cache_wrapper" and thing.__module__.startswith("icepool"):
            thing.cache_clear()


# It adds dice by recursion, one level a die.
sys.setrecursionlimit(10_000)
code = compile(sys.argv[1], "workload", "eval")
times = []
while len(times) < 8 and sum(times) < 2000:
    forget_results()
    start = time.perf_counter()
    die = eval(code, vars(icepool))
    times.append(1000 * (time.perf_counter() - start))

print(json.dumps({
    "first": times[0],
    "warm": statistics.median(times[1:] or times),
    "mean": str(die.mean()),
    "outcomes": len(die),
}))
