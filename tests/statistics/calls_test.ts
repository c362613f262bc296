import { checkTable } from "../algebra/table.ts";
import { equal, match } from "../support/assert.ts";
import { startServer } from "../support/server.ts";

Deno.test("every spelling of a distribution asks the same as SciPy's", async () => {
  await using server = await startServer();
  const groups = [
    "norm.cdf(1.5) ; normalcdf(1.5) ; NormalCDF(-oo, 1.5) ; normalcdf(-1E99, 1.5, 0, 1) ; normcdf(1.5) ; pnorm(1.5) ; normsdist(1.5) ; normalcdf(13, 10, 2) ; scipy.stats.norm.cdf(13, loc=10, scale=2) ; pnorm(13, mean=10, sd=2) ; NORM.DIST(13, 10, 2, TRUE)",
    "norm.pdf(13, 10, 2) ; normalpdf(13, 10, 2) ; normpdf(13, 10, 2) ; dnorm(13, 10, 2) ; norm.dist(13, 10, 2, 0)",
    "norm.ppf(0.9) ; invNorm(90%) ; norminv(0.9, 0, 1) ; qnorm(0.9) ; normsinv(0.9) ; norm.inv(0.9, 0, 1) ; norm.isf(0.1)",
    "t.cdf(2, 7) ; tcdf(2, 7) ; tcdf(-oo, 2, 7) ; pt(2, df=7) ; t.dist(2, 7, 1)",
    "t.pdf(2, 7) ; tpdf(2, 7)",
    "t.sf(2, 7) ; T.DIST.RT(2, 7) ; TDIST(2, 7, 1) ; T.DIST.2T(2, 7)/2 ; pt(2, 7, lower.tail=FALSE)",
    "t.isf(0.025, 7) ; T.INV.2T(0.05, 7) ; qt(0.025, 7, lower.tail = FALSE)",
    "chi2.sf(2, 3) + f.sf(2, 3, 9) ; CHISQ.DIST.RT(2, 3) + F.DIST.RT(2, 3, 9)",
    "chi2.isf(0.1, 3) + f.isf(0.1, 3, 9) ; CHISQ.INV.RT(0.1, 3) + F.INV.RT(0.1, 3, 9)",
    "norm.cdf(1) + norm.ppf(0.9) ; NORM.S.DIST(1, TRUE) + NORM.S.INV(0.9)",
    "t.ppf(0.9, 7) ; invT(0.9, 7) ; qt(0.9, 7) ; t.inv(0.9, 7) ; t.ppf(q=0.9, df=7)",
    "chi2.cdf(2, 3) ; chi2cdf(2, 3) ; chi2cdf(0, 2, 3) ; pchisq(2, 3) ; chisq.dist(2, 3, true)",
    "chi2.pdf(2, 3) ; chi2pdf(2, 3)",
    "chi2.ppf(0.9, 3) ; chi2inv(0.9, 3) ; invChi2(0.9, 3) ; qchisq(0.9, 3) ; chisq.inv(0.9, 3)",
    "f.cdf(2, 3, 9) ; fcdf(2, 3, 9) ; fcdf(0, 2, 3, 9) ; pf(2, df1=3, df2=9) ; f.dist(2, 3, 9, 1)",
    "f.pdf(2, 3, 9) ; fpdf(2, 3, 9)",
    "f.ppf(0.9, 3, 9) ; invF(0.9, 3, 9) ; qf(0.9, 3, 9) ; f.inv(0.9, 3, 9)",
    "binom.cdf(3, 10, 0.2) ; binomcdf(10, 0.2, 3) ; binomcdf(10, 0.2, 0, 3) ; binocdf(3, 10, 0.2) ; pbinom(3, size=10, prob=0.2) ; binom.dist(3, 10, 0.2, True)",
    "binom.pmf(3, 10, 0.2) ; binompdf(10, 0.2, 3) ; binomcdf(10, 0.2, 3, 3) ; binopdf(3, 10, 0.2) ; dbinom(3, 10, 0.2) ; n = 10; binom.pmf(k=3, n=n, p=0.2)",
    "binom.ppf(0.9, 10, 0.2) ; invBinom(0.9, 10, 0.2) ; qbinom(0.9, 10, 0.2)",
    "poisson.cdf(3, 2) ; poissoncdf(2, 3) ; poisscdf(3, 2) ; ppois(3, lambda=2) ; poisson.dist(3, 2, 1)",
    "poisson.pmf(3, 2) ; poissonpdf(2, 3) ; poisspdf(3, 2) ; dpois(3, 2)",
    "poisson.ppf(0.9, 2) ; qpois(0.9, 2)",
    "geom.cdf(3, 0.2) ; geometcdf(0.2, 3)",
    "geom.pmf(3, 0.2) ; geometpdf(0.2, 3)",
    "expon.cdf(3, scale=1/2) ; pexp(3, 2) ; 1 - exp(-6)",
    "expon.ppf(0.9, 0, 1/2) ; qexp(0.9, rate=2)",
  ];
  for (const group of groups) {
    const [first, ...others] = group.split(" ; ");
    const { result } = await server.call("evaluate", { expression: first });
    for (const expression of others) {
      equal((await server.call("evaluate", { expression })).result, result, expression);
    }
  }
});

Deno.test("a note says what was worked out", async () => {
  await using server = await startServer();
  await checkTable(
    server,
    "evaluate",
    `
    binomcdf(20, 0.41, 12) → 0.973784920366483 // P(X ≤ 12) for X ~ Binomial(20, 0.41)
    1 - normalcdf(8) → 6.22096057427178e-16
    1 - normalcdf(200) → 2.57176421164175e-8689
    normalcdf(1e99) → 1.00000000000000
    normalcdf(200) - normalcdf(199) ; {} ; 5 → 1.1328e-8602
    uniform.cdf(3, 2, 5) → 0.2 // Uniform(2, 7)
    binom.pmf([0, 1], 2, 0.5) → [0.25, 0.5]
    t.interval(0.95, 9, 5, 2) ; {} ; 4 → [0.4757, 9.524]
    [binom.mean(10, 0.2), t.var(4), expon.std(0, 3), norm.median(5)] → [2, 2, 3, 5]
    percentile([1, 2, 3, 4, 5], [25, 90]) → [2, 4.6] // interpolated
    mode(1, 2, 2, 3, 3) → [2, 3] // no single mode
    ttest([1, 2, 3, 4], 2).pvalue → 0.495025346059711 // two-sided
    fit = linreg([1, 2, 3], [2, 4, 6]); fit.slope*4 + fit.intercept → 8
    chisquare([10, 20, 30], [0.2, 0.3, 0.5]).statistic → 0.555555555555556 // proportions
    chisquare([[1, 2], [3, 4]]).df → 1 // without Yates
    pmt(5%/12, 360, 300000) → -1610.46486903642 // money paid out is negative
    pmt(0, 10, 100) → -10
    pv(1 + r)^2 ; {"pv": 100, "r": 0.05} → 110.25 // as a product
    xs = [1, 3]; mean = mean(xs); sem = sem(xs); mean + 2*sem → 4
    npv(0.1, 110, 121) → 200 // one period from now
    irr([-100, 230, -132]) → [0.1, 0.2] // 2 rates
    irr([-100, 230, -132], 0.19) → 0.2
    rate(1200, -1, 1200) → 0`,
  );
});

Deno.test("bad input to statistics gets its cause", async () => {
  await using server = await startServer();
  await checkTable(
    server,
    "evaluate",
    `
    norm.ppf(1.2) → !from 0 to 1, not 1.2
    invNorm(95) → !write 95% for a percentage
    norm.ppf(1) → !infinite
    binomcdf(12, 20, 0.41) → !from 0 to 1, not 20
    poissoncdf(3, 2.5) → !count in poissoncdf(mu, x)
    normalcdf(1, 0) → !above the upper bound
    normalcdf(1, 0, -2) → !standard deviation must be above 0
    tinv(0.05, 9) → !T.INV.2T(p, df) or t.ppf(p, df)
    norm.pmf(1) → !its pdf
    t.cdf(2) → !write t.cdf(x, df, loc?, scale?)
    norm.cdf(1, variance=4) → !with variance=
    t.mean(1) → !no finite mean
    normalcdf(sqrt(-1)) → !a real number
    corr([1, 2, 3], [1, 2]) → !equal length, not of 3 and 2
    ttest([1], 0) → !at least 2 values
    ttest([1, 2, 3]) → !write ttest(a, mu)
    ttest([1, 2, 3], 0, "left") → !"less" or "greater"
    ttest([1, 2, 3], 0).q → !only statistic, df, p_value
    linreg([1, 1], [2, 3]) → !values of x that differ
    chisquare([10, 20], [5, 5]) → !the same total
    anova(1, 2, 3) → !a list for each group
    percentile([1, 2, 3], 0.9) → !write quantile
    percentile(90, [1, 2, 3]) → !The list comes first
    irr([1, 2]) → !both received
    rate(1201, -1, 1200) → !at most 1200 periods
    hypergeom.pmf(1, 30000, 10001, 10001) → !at most 10000`,
  );
});

Deno.test("the other tools answer statistics, or point to evaluate", async () => {
  await using server = await startServer();
  await checkTable(
    server,
    "simplify",
    `
    normalcdf(1) → 0.841344746068543
    binompdf(10, 1/2, 3) → 15/128
    normalcdf(x) → !use evaluate
    normalcdf x → !write normalcdf(…)
    rate t + mode → mode + rate*t`,
  );
  match(await server.refusal("derivative", { expression: "t.cdf(x, 3)" }), /use evaluate/);
  await checkTable(server, "solve", "PV = nRT ; T → [P*V/(R*n)]");
  await checkTable(
    server,
    "check_answer",
    `normalcdf(1.96) ; 0.975 → correct
    normalcdf(1.96) ; 0.976 → incorrect`,
  );
});
