/** Physical constants, from CODATA 2022 (physics.nist.gov/constants). */
import { Rational } from "../numbers/rational.ts";

export interface PhysicalConstant {
  /** In words, for a note. */
  title: string;
  /** Its coherent SI unit. */
  unit: string;
  /** Its value in that unit is `factor` · π^`piPower`. */
  factor: Rational;
  piPower: number;
  /** For a measured value: about how many of its digits are known. */
  knownDigits?: number;
}

const exact = Rational.fromDecimal;
const LIGHT = exact("299792458");
const PLANCK = exact("6.62607015e-34");
const BOLTZMANN = exact("1.380649e-23");
const AVOGADRO = exact("6.02214076e23");
const CHARGE = exact("1.602176634e-19");
const PERMITTIVITY = exact("8.8541878188e-12");
const STEFAN = BOLTZMANN.pow(4).mul(Rational.of(2, 15)).div(PLANCK.pow(3).mul(LIGHT.pow(2)));

type Row = readonly [
  names: string,
  title: string,
  unit: string,
  factor: Rational,
  more?: Partial<Pick<PhysicalConstant, "piPower" | "knownDigits">>,
];

// deno-fmt-ignore
const ROWS: readonly Row[] = [
  ["c c_0 speed_of_light", "the speed of light", "m/s", LIGHT],
  ["h planck planck_constant", "Planck's constant", "J*s", PLANCK],
  ["hbar ħ ℏ h_bar reduced_planck_constant", "the reduced Planck constant", "J*s", PLANCK.div(exact(2)), { piPower: -1 }],
  ["G gravitational_constant gravitation_constant newtonian_constant_of_gravitation", "the gravitational constant", "m^3/(kg*s^2)", exact("6.67430e-11"), { knownDigits: 5 }],
  ["g0 g_0 g_n standard_gravity", "standard gravity", "m/s^2", exact("9.80665")],
  ["k_B k_b boltzmann boltzmann_constant", "Boltzmann's constant", "J/K", BOLTZMANN],
  ["N_A NA avogadro avogadro_constant avogadro_number", "Avogadro's constant", "mol^-1", AVOGADRO],
  ["R gas_constant molar_gas_constant ideal_gas_constant", "the gas constant", "J/(mol*K)", BOLTZMANN.mul(AVOGADRO)],
  ["q_e elementary_charge electron_charge", "the elementary charge", "coulomb", CHARGE],
  ["m_e electron_mass", "the electron's mass", "kg", exact("9.1093837139e-31"), { knownDigits: 9 }],
  ["m_p proton_mass", "the proton's mass", "kg", exact("1.67262192595e-27"), { knownDigits: 9 }],
  ["m_n neutron_mass", "the neutron's mass", "kg", exact("1.67492750056e-27"), { knownDigits: 9 }],
  ["epsilon_0 epsilon0 eps0 eps_0 ε_0 ε0 vacuum_permittivity electric_constant vacuum_electric_permittivity", "the permittivity of vacuum", "farad/m", PERMITTIVITY, { knownDigits: 10 }],
  ["mu_0 mu0 μ_0 μ0 vacuum_permeability magnetic_constant vacuum_magnetic_permeability", "the permeability of vacuum", "N/A^2", exact("1.25663706127e-6"), { knownDigits: 10 }],
  ["sigma σ stefan_boltzmann stefan_boltzmann_constant", "the Stefan–Boltzmann constant", "W/(m^2*K^4)", STEFAN, { piPower: 5 }],
  ["k_e coulomb_constant", "Coulomb's constant", "N*m^2/coulomb^2", Rational.of(1, 4).div(PERMITTIVITY), { piPower: -1, knownDigits: 10 }],
  ["faraday_constant", "Faraday's constant", "coulomb/mol", CHARGE.mul(AVOGADRO)],
  ["R_inf rydberg_constant", "Rydberg's constant", "m^-1", exact("10973731.568157"), { knownDigits: 12 }],
  ["bohr_radius", "the Bohr radius", "m", exact("5.29177210544e-11"), { knownDigits: 10 }],
  ["fine_structure_constant", "the fine-structure constant", "1", exact("7.2973525643e-3"), { knownDigits: 10 }],
];

/** Up to this length a name is a symbol, in which letter case matters. */
const LONGEST_SYMBOL = 5;

function keyOf(name: string): string {
  const plain = name.replace(/[₀-₉]+/, "_$&").replace("ℏ", "ħ").normalize("NFKC");
  return plain.length > LONGEST_SYMBOL ? plain.toLowerCase().replaceAll("_", "") : plain;
}

const BY_NAME = new Map(ROWS.flatMap(([names, title, unit, factor, more]) => {
  const spellings = names.split(" ");
  const constant = { title, unit, factor, piPower: 0, ...more };
  return spellings.map((name): [string, PhysicalConstant] => [keyOf(name), constant]);
}));

export function physicalConstant(name: string): PhysicalConstant | undefined {
  return BY_NAME.get(keyOf(name));
}
