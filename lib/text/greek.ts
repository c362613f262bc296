/** Greek letters by their LaTeX names. Capitals that look Latin have no name there. */
export const GREEK: ReadonlyMap<string, string> = new Map(
  ("alpha α beta β gamma γ delta δ epsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ " +
    "nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ chi χ psi ψ omega ω Gamma Γ Delta Δ " +
    "Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω")
    .matchAll(/(\w+) (\S)/g).map(([, name, letter]) => [name, letter]),
);

/** The name of each letter in {@link GREEK}. */
export const GREEK_NAMES: ReadonlyMap<string, string> = new Map(
  [...GREEK].map(([name, letter]) => [letter, name]),
);
