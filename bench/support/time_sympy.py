"""Times SymPy on the cases in the file given as the argument, and prints the milliseconds as JSON."""

import re
import signal
import time

import sympy
from sympy.parsing import sympy_parser as parser

from sympy_timing import OutOfTime, print_times

SECONDS_ALLOWED = 5
READINGS = parser.standard_transformations + (
    parser.convert_xor,
    parser.function_exponentiation,
    parser.implicit_multiplication,
    parser.rationalize,
)


def read(text):
    left, _, right = text.partition("=")
    names = {letter: sympy.Symbol(letter) for letter in re.findall(r"\b(?![EIe])[A-Za-z]\b", text)}
    difference = f"({left}) - ({right})" if right else left
    return parser.parse_expr(difference, names | {"e": sympy.E}, READINGS)


def work(tool, args):
    x = sympy.Symbol(args.get("variable", "x"))
    if tool == "solve_system":
        return sympy.solve([read(e) for e in args["equations"]], sympy.symbols(args["variables"]))
    e = read(args.get("expression") or args.get("equation") or args["fraction"])
    return {
        "simplify": lambda: sympy.simplify(e),
        "expand": lambda: sympy.expand(e),
        "factor": lambda: sympy.factor(e),
        "simplify_fraction": lambda: sympy.cancel(e),
        "evaluate": lambda: sympy.N(e.subs(args.get("values", {}))),
        "solve": lambda: sympy.solve(e, x),
        "derivative": lambda: sympy.diff(e, x, args.get("order", 1)),
        "integral": lambda: sympy.integrate(
            e, (x, read(args["lower"]), read(args["upper"])) if "lower" in args else x
        ),
        "limit": lambda: sympy.limit(e, x, read(args["point"]), args.get("direction", "+")),
        "series": lambda: sympy.series(e, x, read(args["point"]), args["order"]),
    }[tool]()


def milliseconds(case):
    """From text to text. A problem that SymPy gives up on, or runs out of time on, counts until then."""
    start = time.perf_counter()
    signal.alarm(SECONDS_ALLOWED)
    try:
        str(work(case["tool"], case["args"]))
    except (OutOfTime, NotImplementedError):
        pass
    signal.alarm(0)
    return 1000 * (time.perf_counter() - start)


print_times(milliseconds)
