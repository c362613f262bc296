"""Times matplotlib drawing and saving the three functions of bench/plots.ts as a PNG."""
import io
import json
import sys
import time

import matplotlib

matplotlib.use("agg")
import numpy as np
from matplotlib.figure import Figure


def draw():
    # 1080 by 660 pixels, as Reckoner's.
    figure = Figure(figsize=(7.2, 4.4), dpi=150)
    axes = figure.subplots()
    x = np.linspace(-6, 6, 600)
    axes.plot(x, np.sin(x), label="sin(x)")
    axes.plot(x, x**3 / 50 - x / 3, label="x^3/50 - x/3")
    axes.plot(x, np.exp(-(x**2) / 4) * np.cos(2 * x), label="exp(-x^2/4)*cos(2x)")
    axes.set(title="y against x", xlabel="x", ylabel="y")
    axes.grid()
    axes.legend(loc="upper left")
    figure.savefig(io.BytesIO(), format="png")


times = []
for _ in range(int(sys.argv[1])):
    start = time.perf_counter()
    draw()
    times.append(1000 * (time.perf_counter() - start))
print(json.dumps({"version": matplotlib.__version__, "times": times}))
