"""What the scripts that time SymPy share: a deadline for each case, and the two passes."""

import json
import signal
import sys

import sympy
from sympy.core.cache import clear_cache


class OutOfTime(BaseException):
    """Raised by `signal.alarm`. Not an Exception, which SymPy would catch."""


def out_of_time(*_):
    raise OutOfTime


def print_times(milliseconds):
    """Prints as JSON what `milliseconds` gives for each case in the file named by the argument."""
    signal.signal(signal.SIGALRM, out_of_time)
    with open(sys.argv[1], encoding="utf-8") as lines:
        cases = [json.loads(line) for line in lines if line.strip()]
    for case in cases:
        milliseconds(case)
    # SymPy remembers results, so the warming pass is forgotten. Within the timed pass it may remember.
    clear_cache()
    print(json.dumps({"version": sympy.__version__, "times": [milliseconds(case) for case in cases]}))
