"""Times SymPy on the cases in the file given as the argument. Prints JSON with the milliseconds
for each, or null where SymPy cannot read the case or has no answer to it."""

import re
import signal
import time

import sympy
from sympy.core.function import AppliedUndef
from sympy.parsing import sympy_parser as parser

from sympy_timing import OutOfTime, print_times

SECONDS_ALLOWED = 10
READINGS = parser.standard_transformations + (
    parser.convert_xor,
    parser.implicit_multiplication,
    parser.rationalize,
)
UNFINISHED = (sympy.Sum, sympy.Product, sympy.Integral, sympy.Limit, sympy.ConditionSet, AppliedUndef)
MATRIX_METHODS = "det inv transpose trace rank rref nullspace columnspace eigenvals eigenvects diagonalize cross dot norm"


def as_method(name):
    return lambda first, *rest: getattr(sympy.Matrix(first), name)(*rest)


NAMES = {name: as_method(name) for name in MATRIX_METHODS.split()} | {
    "e": sympy.E,
    "exp": lambda x: x.exp() if isinstance(x, sympy.MatrixBase) else sympy.exp(x),
    "charpoly": lambda matrix, x: matrix.charpoly(x).as_expr(),
    "gradient": lambda f, variables: sympy.derive_by_array(f, variables),
    "laplace_transform": lambda *args: sympy.laplace_transform(*args, noconds=True),
}


def read(text, functions=()):
    text = re.sub(r"(?<!Matrix\()\[\[.*?\]\]", r"Matrix(\g<0>)", text)
    letters = {letter: sympy.Symbol(letter) for letter in re.findall(r"\b(?![EIe])[A-Za-z]\b", text)}
    return parser.parse_expr(text, letters | NAMES | {f: sympy.Function(f) for f in functions}, READINGS)


def read_statement(text, functions=()):
    sides = re.split(r"(?<![<>])=", text)
    return sympy.Eq(*(read(side, functions) for side in sides)) if len(sides) > 1 else read(text, functions)


def solve_differential(text):
    """An equation in primes, followed by its conditions."""
    y = re.search(r"([a-z])'", text)[1]
    x = "t" if y == "x" or re.search(r"(?<![a-z])t\b", text) else "x"
    equation, *conditions = text.split(",")
    written = re.sub(rf"(?<![a-z]){y}(?![a-z])('*)(\({x}\))?", lambda m: f" diff({y}({x}), {x}, {len(m[1])})", equation)
    unknown, variable = sympy.Function(y), sympy.Symbol(x)
    values = {}
    for condition in conditions:
        primes, place, value = re.fullmatch(rf"\s*{y}('*)\((.*)\)\s*=(.*)", condition).groups()
        values[unknown(variable).diff(variable, len(primes)).subs(variable, read(place))] = read(value)
    found = sympy.dsolve(read_statement(written, [y]), ics=values)
    return [solution.rhs for solution in (found if isinstance(found, list) else [found])]


def solve(text, variable):
    if "'" in text:
        return solve_differential(text)
    statements = [read_statement(part) for part in re.split(r",(?![^(]*\))", text)]
    if not any(isinstance(statement, sympy.Eq) for statement in statements):
        return sympy.reduce_inequalities(statements)
    return sympy.solve(statements[0], *([sympy.Symbol(variable)] if variable else []))


def finished(value):
    return value.doit() if isinstance(value, sympy.Expr) else value


def needs_simplifying(value):
    """A matrix of plain numbers is finished, and simplifying each entry would only slow SymPy down."""
    if isinstance(value, sympy.MatrixBase):
        return not all(entry.is_Rational for entry in value)
    return isinstance(value, sympy.Expr)


def work(tool, args):
    if tool == "solve" and "at" not in args:
        return solve(args["equation"], args.get("variable"))
    value = finished(read(args["expression"]))
    if tool == "simplify":
        return sympy.simplify(value) if needs_simplifying(value) else value
    if tool == "evaluate" and isinstance(value, (list, dict)):
        return [sympy.N(entry) for entry in value]
    if tool == "evaluate":
        number = sympy.N(value)
        return number if number.is_number else None
    x = sympy.Symbol(args.get("variable", "x"))
    return {
        "expand": lambda: sympy.expand(value),
        "derivative": lambda: sympy.diff(value, x, args.get("order", 1)),
        "integral": lambda: sympy.integrate(
            value, (x, read(args["lower"]), read(args["upper"])) if "lower" in args else x
        ),
        "limit": lambda: sympy.limit(value, x, read(args["point"])),
    }[tool]()


def milliseconds(case):
    """From text to text."""
    start = time.perf_counter()
    signal.alarm(SECONDS_ALLOWED)
    try:
        answer = work(case["tool"], case["args"])
        str(answer)
    except (OutOfTime, Exception):
        answer = None
    signal.alarm(0)
    elapsed = 1000 * (time.perf_counter() - start)
    is_unfinished = isinstance(answer, sympy.Basic) and answer.has(*UNFINISHED)
    return None if answer is None or is_unfinished else elapsed


print_times(milliseconds)
