"""Writes samples.tsv: `python samples.py > samples.tsv`. Needs SciPy, which gives the statistics.

The finance values are the spreadsheet formulas, summed payment by payment in mpmath.
"""
import json
import random

import mpmath as mp
import numpy as np
import scipy
from scipy import stats

mp.mp.dps = 40
rng = random.Random(12)


def sample(n, centre=10):
    return [round(rng.gauss(centre, 3), 2) for _ in range(n)]


def row(call, value):
    plain = {key: float(own) for key, own in value.items()} if isinstance(value, dict) else float(value)
    print(f"{call}\t{json.dumps(plain)}")


def test(result, **more):
    return {"statistic": result.statistic, "p_value": result.pvalue, **more}


def worth(rate, flows):
    return mp.fsum(mp.mpf(flow) / (1 + rate) ** i for i, flow in enumerate(flows))


print(f"# From samples.py: SciPy {scipy.__version__}, NumPy {np.__version__}, mpmath {mp.__version__}.")
for _ in range(5):
    n = rng.randint(4, 9)
    xs, ys, zs = sample(n), sample(n, 12), sample(rng.randint(3, 9), 11)
    side, level = rng.choice(["two-sided", "less", "greater"]), rng.randint(1, 99)
    row(f"cov({xs}, {ys})", np.cov(xs, ys)[0, 1])
    row(f"corr({xs}, {ys})", stats.pearsonr(xs, ys).statistic)
    row(f"percentile({xs}, {level})", np.percentile(xs, level))
    row(f"iqr({xs})", stats.iqr(xs))
    row(f"sem({xs})", stats.sem(xs))
    row(f"geomean({ys})", stats.gmean(ys))
    row(f"harmean({ys})", stats.hmean(ys))
    fit = stats.linregress(xs, ys)
    row(f"linreg({xs}, {ys})", {"slope": fit.slope, "intercept": fit.intercept, "r": fit.rvalue,
        "p_value": fit.pvalue, "stderr": fit.stderr, "intercept_stderr": fit.intercept_stderr})
    row(f'ttest({xs}, 9, alternative="{side}")', test(stats.ttest_1samp(xs, 9, alternative=side), df=n - 1))
    welch = stats.ttest_ind(xs, zs, equal_var=False, alternative=side)
    row(f'ttest({xs}, {zs}, alternative="{side}")', test(welch, df=welch.df))
    row(f"ttest_ind({xs}, {zs})", test(stats.ttest_ind(xs, zs)))
    row(f"ttest_rel({xs}, {ys})", test(stats.ttest_rel(xs, ys)))
    row(f"anova({xs}, {ys}, {zs})", test(stats.f_oneway(xs, ys, zs)))
    table = [[rng.randint(3, 60) for _ in range(2)] for _ in range(rng.randint(2, 3))]
    row(f"chisquare({table})", test(stats.chi2_contingency(table, correction=False)))
    row(f"chi2_contingency({table})", test(stats.chi2_contingency(table)))
    counts = [rng.randint(5, 40) for _ in range(4)]
    row(f"chisquare({counts})", test(stats.chisquare(counts)))
    row(f"chisquare({counts}, {counts[::-1]})", test(stats.chisquare(counts, counts[::-1])))

    written, periods, due = f"0.0{rng.randint(10, 99)}", rng.randint(5, 60), rng.randrange(2)
    rate, loan, paid, left = mp.mpf(written), rng.randint(1000, 9000), -rng.randint(50, 400), rng.randint(-500, 0)
    stream, growth = worth(rate, [0] * (1 - due) + [1] * periods), (1 + rate) ** periods
    level_payment = -(loan + left / growth) / stream
    row(f"pmt({written}, {periods}, {loan}, {left}, {due})", level_payment)
    row(f"pv({written}, {periods}, {paid}, {left}, {due})", -(paid * stream + left / growth))
    row(f"fv({written}, {periods}, {paid}, {-loan}, {due})", -(paid * stream - loan) * growth)
    row(f"nper({written}, {mp.nstr(level_payment, 20)}, {loan}, {left}, {due})", periods)
    row(f"rate({periods}, {mp.nstr(level_payment, 20)}, {loan}, {left}, {due})", rate)
    flows = [-loan] + [rng.randint(300, 3000) for _ in range(n)]
    row(f"npv({written}, {flows})", worth(rate, [0] + flows))
    row(f"irr({flows})", mp.findroot(lambda r: worth(r, flows), (-0.5, 3), solver="anderson"))
