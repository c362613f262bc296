"""Times SymPy on a JSON list of calls in its own syntax, and prints the milliseconds as JSON."""

import json
import sys
import time

import sympy
from sympy.core.cache import clear_cache

NAMES = vars(sympy) | {name: sympy.Function(name) for name in "ayz"}


def milliseconds(call):
    """From text to text, with nothing remembered from an earlier call."""
    clear_cache()
    start = time.perf_counter()
    str(sympy.parse_expr(call, global_dict=dict(NAMES)))
    return 1000 * (time.perf_counter() - start)


calls = json.loads(sys.argv[1])
for call in calls:
    milliseconds(call)
print(json.dumps({"version": sympy.__version__, "times": [milliseconds(call) for call in calls]}))
