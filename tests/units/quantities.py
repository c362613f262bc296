"""Writes quantities.tsv: `python quantities.py > quantities.tsv`. Needs pint, which gives the values."""
import random

import pint

units = pint.UnitRegistry()
rng = random.Random(12)
KINDS = {
    "length": "m km cm mm um ft inch mile yard",
    "time": "s ms min hour day week",
    "mass": "kg gram mg lb oz tonne",
    "speed": "m/s km/hour mph knot ft/s",
    "force": "N kN lbf kgf dyne",
    "energy": "J kJ kWh eV cal erg",
    "power": "W kW hp",
    "pressure": "Pa kPa bar psi atm torr",
    "volume": "L mL gallon m^3 ft^3",
    "voltage": "V mV kV",
    "current": "A mA",
    "resistance": "ohm kohm",
    "temperature": "K",
    "amount": "mol mmol",
    "frequency": "Hz kHz",
}
FORMULAS = [
    ("{length} / {time}", "speed"),
    ("{length} + {length} - {length}", "length"),
    ("{mass} * ({speed})^2 / 2", "energy"),
    ("{force} * {speed}", "power"),
    ("{force} / (pi * ({length})^2)", "pressure"),
    ("{pressure} * {volume} / {time}", "power"),
    ("({voltage})^2 / {resistance} + {voltage} * {current}", "power"),
    ("(2 * g0 * {length})^0.5", "speed"),
    ("({volume})^(1/3)", "length"),
    ("{amount} * R * {temperature} / {volume}", "pressure"),
    ("planck_constant * c / {length} + k_B * {temperature}", "energy"),
    ("hbar * {frequency} + m_e * c^2", "energy"),
    ("gravitational_constant * {mass} * m_p / ({length})^2", "force"),
    ("sigma * ({temperature})^4 * ({length})^2", "power"),
    ("mu_0 * ({current})^2 + epsilon_0 * ({voltage})^2", "force"),
]


class Amounts(dict):
    def __missing__(self, kind):
        return f"({10 ** rng.uniform(-2, 3):.3g} {rng.choice(KINDS[kind].split())})"


print(f"# From quantities.py: pint {pint.__version__}.")
for formula, kind in FORMULAS * 8:
    expression, unit = formula.format_map(Amounts()), rng.choice(KINDS[kind].split())
    value = units(expression.replace("sigma", "stefan_boltzmann_constant")).to(unit).magnitude
    print(f"{expression} to {unit}\t{value!r}")
