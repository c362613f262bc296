/** Each family of distributions: SciPy's parameters for it, and its name in a note. */
import { ReckonerError } from "../../errors.ts";
import { Real } from "../../numerics/real.ts";
import {
  beta,
  chiSquared,
  exponential,
  fisher,
  gamma,
  logNormal,
  standardNormal,
  standardUniform,
  student,
  weibull,
} from "../../statistics/continuous.ts";
import {
  binomial,
  geometric,
  hypergeometric,
  negativeBinomial,
  poisson,
} from "../../statistics/discrete.ts";
import {
  type Distribution,
  moved,
  quoted,
  requirePositive,
} from "../../statistics/distribution.ts";
import type { Arguments } from "./arguments.ts";
import type { FamilyName } from "./names.ts";

export interface Law {
  distribution: Distribution;
  /** Such as `Binomial(20, 0.41)`. */
  title: string;
}

export interface LawFamily {
  /** As a form of {@link Arguments}. */
  parameters: string;
  law(args: Arguments): Law;
}

/** A family whose standard form takes `shapes`, and which SciPy moves by `loc` and `scale`. */
function family(
  name: string,
  shapes: string,
  standard: (...shapes: Real[]) => Distribution,
  placing = "loc? scale?",
): LawFamily {
  return {
    parameters: `${shapes} ${placing}`,
    law(args: Arguments): Law {
      const values = shapes.split(" ").map((shape) => args.real(shape));
      const [location, scale] = [args.real("loc", Real.ZERO), args.real("scale", Real.ONE)];
      const placed = ["loc", "scale"].filter((own) => args.has(own))
        .map((own) => `${own} ${quoted(args.real(own))}`);
      const base = standard(...values);
      if (base.isDiscrete && !location.exact?.isInteger) {
        throw new ReckonerError(`In ${args.name}, loc must be a whole number`);
      }
      return {
        distribution: placed.length > 0 ? moved(base, location, scale) : base,
        title: `${name}(${[...values.map(quoted), ...placed].join(", ")})`,
      };
    },
  };
}

export const FAMILIES: Readonly<Record<FamilyName, LawFamily>> = {
  norm: {
    parameters: "mu? sigma?",
    law(args: Arguments): Law {
      const [mean, deviation] = [args.real("mu", Real.ZERO), args.real("sigma", Real.ONE)];
      requirePositive("standard deviation", deviation);
      return {
        distribution: moved(standardNormal(), mean, deviation),
        title: `Normal(mean ${quoted(mean)}, sd ${quoted(deviation)})`,
      };
    },
  },
  expon: {
    parameters: "loc? scale?",
    law(args: Arguments): Law {
      if (args.has("rate")) requirePositive("rate", args.real("rate"));
      const start = args.real("loc", Real.ZERO);
      const scale = args.real("scale", Real.ONE.div(args.real("rate", Real.ONE)));
      const shift = start.sign() === 0 ? "" : `, starting at loc ${quoted(start)}`;
      return {
        distribution: moved(exponential(), start, scale),
        title: `Exponential(scale ${quoted(scale)}, which is 1/rate${shift})`,
      };
    },
  },
  uniform: {
    parameters: "loc? scale?",
    law(args: Arguments): Law {
      const [start, width] = [args.real("loc", Real.ZERO), args.real("scale", Real.ONE)];
      return {
        distribution: moved(standardUniform(), start, width),
        title: `Uniform(${quoted(start)}, ${quoted(start.add(width))}), from loc to loc + scale`,
      };
    },
  },
  t: family("t", "df", student),
  chi2: family("ChiSquared", "df", chiSquared),
  f: family("F", "dfn dfd", fisher),
  beta: family("Beta", "a b", beta),
  gamma: family("Gamma", "a", gamma),
  lognorm: family("LogNormal", "s", logNormal),
  weibull_min: family("Weibull", "c", weibull),
  binom: family("Binomial", "n p", binomial, "*loc"),
  poisson: family("Poisson", "mu", poisson, "*loc"),
  geom: family("Geometric", "p", geometric, "*loc"),
  hypergeom: family("Hypergeometric", "M n N", hypergeometric, "*loc"),
  nbinom: family("NegativeBinomial", "n p", negativeBinomial, "*loc"),
};

/** What X counts, where books differ. */
export const CONVENTIONS: Readonly<Partial<Record<FamilyName, string>>> = {
  geom: "X counts the trials up to and including the first success",
  nbinom: "X counts the failures before the last success",
  hypergeom: "The parameters are the population, the marked items in it and the number drawn",
};
