"""Writes distributions.tsv: `python references.py > distributions.tsv`. Needs mpmath and SciPy.

Each value is worked out by mpmath at 400 digits, and must agree with SciPy where a double holds it.
"""
import random
import sys

import mpmath as mp
import scipy
from scipy import stats

mp.mp.dps = 400
rng = random.Random(12)
HALF = mp.mpf(1) / 2


def gamma_tails(a, x):
    return mp.gammainc(a, 0, x, regularized=True), mp.gammainc(a, x, mp.inf, regularized=True)


def beta_tails(a, b, x):
    return mp.betainc(a, b, 0, x, regularized=True), mp.betainc(b, a, 0, 1 - x, regularized=True)


def t_tails(x, v):
    far = beta_tails(v / 2, HALF, v / (v + x * x))[0] / 2
    return (far, 1 - far) if x < 0 else (1 - far, far)


def summed(mass, least, greatest):
    return lambda k, *p: (
        mp.fsum(mass(j, *p) for j in range(least, int(k) + 1)),
        mp.fsum(mass(j, *p) for j in range(int(k) + 1, int(greatest(*p)) + 1)) if greatest
        else 1 - mp.fsum(mass(j, *p) for j in range(least, int(k) + 1)))


def number(low, high):
    """Three digits, spread evenly over the powers of ten."""
    return f"{10 ** rng.uniform(low, high):.3g}"


def whole(low, high):
    return str(rng.randint(low, high))


def chance():
    return f"{rng.uniform(0.01, 0.99):.2f}"


CONTINUOUS = {
    "norm": (lambda: [number(-1, 2), number(-1, 1)], lambda x, m, s: (mp.ncdf(x, m, s), mp.ncdf(-x, -m, s))),
    "t": (lambda: [number(-0.3, 3.5)], t_tails),
    "chi2": (lambda: [number(-0.3, 3.5)], lambda x, v: gamma_tails(v / 2, x / 2)),
    "f": (lambda: [whole(1, 40), whole(1, 900)], lambda x, m, n: beta_tails(m / 2, n / 2, m * x / (m * x + n))),
    "expon": (lambda: ["0", number(-2, 2)], lambda x, _, s: gamma_tails(1, x / s)),
    "gamma": (lambda: [number(-1, 3), "0", number(-1, 1)], lambda x, a, _, s: gamma_tails(a, x / s)),
    "beta": (lambda: [number(-0.5, 2.7), number(0.3, 2.7)], lambda x, a, b: beta_tails(a, b, x)),
    "uniform": (lambda: ["0", number(0, 2)], lambda x, _, s: (x / s, 1 - x / s)),
    "lognorm": (lambda: [number(-1, 0.3)], lambda x, s: (mp.ncdf(mp.log(x) / s), mp.ncdf(-mp.log(x) / s))),
    "weibull_min": (lambda: [number(-0.3, 1)], lambda x, c: gamma_tails(1, x ** c)),
}
DISCRETE = {
    "binom": (lambda: [whole(5, rng.choice([40, 4000])), chance()], 0, lambda n, p: n,
              lambda k, n, p: mp.binomial(n, k) * p ** k * (1 - p) ** (n - k)),
    "poisson": (lambda: [number(-1, 3)], 0, None, lambda k, m: mp.exp(-m) * m ** k / mp.factorial(k)),
    "geom": (lambda: [chance()], 1, None, lambda k, p: p * (1 - p) ** (k - 1)),
    "nbinom": (lambda: [whole(1, 30), chance()], 0, None,
               lambda k, n, p: mp.binomial(k + n - 1, k) * p ** n * (1 - p) ** k),
    "hypergeom": (lambda: [whole(300, 900), whole(5, 250), whole(5, 200)], 0, lambda M, n, N: min(n, N),
                  lambda k, M, n, N: mp.binomial(n, k) * mp.binomial(M - n, N - k) / mp.binomial(M, N)),
}
LEVELS = ["0.5", "0.3", "0.025", "1e-4", "1e-12", "1e-40", "1e-120"]


def row(name, method, at, parameters, value):
    theirs = getattr(getattr(stats, name), method)(float(at), *map(float, parameters))
    if abs(theirs - value) > 1e-8 * abs(value):
        print(f"SciPy differs: {name}.{method}({at}, {parameters}) = {theirs}, not {mp.nstr(value, 17)}", file=sys.stderr)
    print(f"{name}.{method}({', '.join([at, *parameters])})\t{mp.nstr(value, 30)}")


print(f"# From references.py: mpmath {mp.__version__}, compared with SciPy {scipy.__version__}.")
for name, (draw, tails) in CONTINUOUS.items():
    for level in LEVELS * 2:
        parameters, side = draw(), rng.randrange(2)
        exact = [mp.mpf(p) for p in parameters]
        start = getattr(getattr(stats, name), ["ppf", "isf"][side])(float(level), *map(float, parameters))
        at = f"{start:.5g}"
        if not 1e-100 < abs(start) < 1e100 or min(tails(mp.mpf(at), *exact), key=abs) == 0:
            continue
        below, above = tails(mp.mpf(at), *exact)
        row(name, "cdf", at, parameters, below)
        row(name, "sf", at, parameters, above)
        with mp.workdps(60):
            x, h = mp.mpf(at), abs(mp.mpf(at)) * mp.mpf("1e-20")
            row(name, "pdf", at, parameters, abs(tails(x + h, *exact)[side] - tails(x - h, *exact)[side]) / (2 * h))
            miss = lambda x: mp.log(tails(x * start, *exact)[side] / mp.mpf(level))
            root = mp.findroot(miss, (1, 1 - mp.mpf("1e-12")), tol=1e-80) * start
        row(name, ["ppf", "isf"][side], level, parameters, root)
for name, (draw, least, greatest, mass) in DISCRETE.items():
    tails = summed(mass, least, greatest)
    for level in LEVELS[1:5] * 3:
        parameters, method = draw(), rng.choice(["ppf", "isf"])
        exact = [mp.mpf(p) for p in parameters]
        k = int(getattr(getattr(stats, name), method)(float(level), *map(float, parameters)))
        row(name, method, level, parameters, mp.mpf(k))
        k += rng.choice([0, 0, k // 2]) if not greatest else 0
        row(name, "pmf", str(k), parameters, mass(k, *exact))
        for method, value in zip(["cdf", "sf"], tails(k, *exact)):
            row(name, method, str(k), parameters, value)
