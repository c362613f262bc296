import { distribution, ReckonerError, roll } from "../../mod.ts";
import { deepEqual, equal, match, ok, throws } from "../support/assert.ts";

/** Spellings that must roll alike and have the same odds. */
const SAME = [
  [
    "2d10+3",
    " 02 D 010 + 3 ",
    "２ｄ１０＋３",
    "2d10\u00a0+\u200b3",
    "2d10 − −3",
    "2d10[fire]+3[str] # smite",
    "2d(5+5)+3",
    "+2d10+3",
  ],
  ["1d100", "d%"],
  ["4dF", "4df.2", "4d{-1..1}", "4d{-1, 0, 1}"],
  ["4dF.1", "4d{-1,0:4,1}"],
  ["dd23", "d{11..13,21..23}"],
  ["4d6r<=2", "4d6rr<3", "4d6ir2", "4d6r1r2", "4d6 r ≤ 2"],
  ["4d6ro1", "4d6ro", "4d6ro=1"],
  ["3d6!", "3d6x", "3d6e6", "3d6!=6", "3d6ie6", "3d6!>5"],
  ["3d6!o", "3d6xo6"],
  ["3d4!p", "3d4p"],
  ["4d6min2max5", "4d6ma5mi2"],
  ["4d6kh3", "4d6k3", "4d6dl1", "4d6d1", "4d6pl1", "4d6-L", "4d6kh(2+1)", "{4d6}kh3", "4d6kh3sd"],
  ["4d6kl3", "4d6dh", "4d6ph1", "4d6-H"],
  ["5d6k>=3", "5d6d<3", "5d6p<3"],
  ["4d6r1kh3min3", "4d6min3kh3r1"],
  ["6d10cs>=8", "6d10>7", "6d10 >= 8", "6d10t8", "6d10cf>=8", "6d10[pool]>=8", "{6d10}>=8"],
  ["6d10>=7f1", "6d10>=7f", "6d10>=7df1", "6d10 t7 f1"],
  ["9d10!cs>=8", "9d10>=8!", "9d10!10>=8"],
  ["1d20+1d4>=15", "(1d20+1d4)>14", "1d20+1d4 ≥ 15"],
  [
    "2d20kh1+5",
    "d20adv+5",
    "1d20+5 adv",
    "adv(1d20+5)",
    "(1d20+5)adv",
    "1d20 + 5 Advantage",
    "max(d20,d20)+5",
  ],
  ["d20dis+1d4>=15", "1d20+1d4 dis >= 15", "1d20+1d4>=15 dis"],
  ["{1d8!,1d6!}kh1", "(1d8!,1d6!)kh1"],
  ["2d6*2/3", "2d6×2÷3", "2d6*2//3"],
  ["1d6^2", "1d6**2"],
  ["3x 4d6kh3", "3#4d6kh3", "3 4d6kh3", "repeat(4d6kh3, 3)"],
  ["6d6", "6 d6"],
];

Deno.test("other spellings roll alike and have the same odds", () => {
  const facts = (expression: string) => [
    [1, 2, 3].map((seed) => roll(expression, { seed }).total),
    `${distribution(expression).mean} ${distribution(expression).variance}`,
  ];
  for (const [first, ...others] of SAME) {
    for (const other of others) deepEqual(facts(other), facts(first), other);
  }
});

Deno.test("arithmetic rounds down at each step, except inside a rounding function", () => {
  const values = {
    "-7/2": -4,
    "7/2*2": 6,
    "-7%3": 2,
    "7%-3": -2,
    "2^3^2": 512,
    "-2^2": -4,
    "7*1.5": 10,
    "7/-0.4": -18,
    "100*0.29": 29,
    "floor(7/2*2)": 7,
    "ceil(1/3+1/3)": 1,
    "round(5/2)": 3,
    "round(-5/2)": -2,
    "floor(1/49*49)": 1,
    "ceil((7/2)d1/2)": 2,
    "abs(2-5)": 3,
    "min(3,1,2)": 1,
    "1+1==2": 1,
    "1+1!=2": 0,
    "(0)d6": 0,
    "3d1kh5": 3,
    "3d1dl5": 0,
    "-0": 0,
    "3^33": 5559060566555523,
    "{1,2,3}": 6,
    "{3x 2,5}dl1": 9,
    "3d{5}cs>=5cs5f5": 3,
  };
  for (const [expression, value] of Object.entries(values)) {
    equal(roll(expression).total, value, expression);
    deepEqual(distribution(expression).outcomes, [value], expression);
  }
});

Deno.test("a bare comparison counts only where the notation says", () => {
  for (
    const count of [
      "5d10>7",
      "5d10>=8+1",
      "3d6>=6+2d8>=6",
      "{8x 1d20+4}>=15",
      "{5d6!!}>=8",
      "4dF>=0",
      "4dF>-1",
    ]
  ) {
    const { total, successes, passed } = roll(count);
    deepEqual([successes, passed], [total, undefined], count);
  }
  for (
    const check of [
      "1d20+5>=15",
      "(3d6)<=12",
      "1d20>1d12",
      "2d6>5 d6",
      "-3d6>=4",
      "2d6>=(7)",
      "4d6==6",
    ]
  ) {
    const { total, successes, passed } = roll(check);
    deepEqual([successes, passed], [undefined, total === 1], check);
  }
});

Deno.test("a disputed spelling gets a note, and a plain one none", () => {
  const notes = {
    "d66": /dd66/,
    "5d10>7": /strict/,
    "4d6r1": /until/,
    "d6!>4": /which faces explode/,
    "1d20cs20": /critical/,
    "4d6!kh3": /compete/,
    "5d10>=8+1": /applies to the count/,
    "2d10>=10": /check the total write \(2d10\)>=10/,
    "{3x d20}>=10": /counts the members/,
    "4d6kh3cs>=5": /kept dice/,
    "3d6e": /explode once/,
    "3d6e5": /e>=5/,
    "4d6k3": /k=3/,
    "4d6kh1kl1": /max\(p\) \+ min\(p\)/,
    "5d10x3>=8": /no cap/,
    "4d6kh3r1": /by stage/,
    "(2*1d6+1)/2": /rounds down/,
    "1d20!=1": /\(1d20\)!=1/,
    "1d20+7>={12,13,14}": /added up/,
    "2d6x5": /multiply/,
    "1d20 d6": /drops the lowest 6/,
    "2d6*1,5": /separates results/,
    "6d10>=7df": /Fudge/,
  };
  for (const [expression, note] of Object.entries(notes)) {
    match(roll(expression).notes!.join(), note);
  }
  for (const plain of ["4d6kh3+2", "5d10cs>=8", "1d20>=10+1d4", "2d6ro1", "4d6!!kh3", "2*1d6/2"]) {
    equal(roll(plain).notes, undefined, plain);
  }
});

const REFUSED: [string, RegExp][] = [
  ["", /empty/],
  ["garbage", /"garbage" at position 1/],
  ["1d20+5 banana", /position 8.*\[banana\]/],
  ["1d6 red", /"red"/],
  ["🎲[🎲]", /position 1/],
  ["1d6[🎲]?", /position 7/],
  ["0d6", /0 dice/],
  ["1d0", /0 sides/],
  ["1d", /no sides/],
  ["1d6+", /ends early/],
  ["(1d6", /not closed/],
  ["1d6)", /no bracket is open/],
  ["1d6[fire", /not closed/],
  ["2(1d6)", /2\*\(1d6\)/],
  ["1d6;", /ends early/],
  ["flor(1d6/2)", /floor\?/],
  ["/r 1d20", /leave out the command/],
  ["d1!", /every face/],
  ["d6r<7", /every face/],
  ["d6r<6!", /left after rerolls/],
  ["2d(1d4)!", /every face/],
  ["5d4x10", /5d4\*10/],
  ["d6r7", /no face/],
  ["4d6r1ro2", /cannot be mixed/],
  ["d6!!!", /one explosion/],
  ["6d10f1", /success clause/],
  ["6d10cs8cf1", /cannot be mixed/],
  ["4d6min5max2", /above max/],
  ["{1d6,1d8}!", /only keeps/],
  ["{1d6,1d8}cs", /give a test/],
  ["(4d6)kh3", /straight after dice/],
  ["2d6>=7", /\(2d6\)>=7/],
  ["3d6<=12", /every die.*\(3d6\)<=12/],
  ["{3d20+5}>=21", /\{3x d20\+5\}/],
  ["1<2<3", /chained/],
  ["1d6!>1d8", /\(1d6!\)>1d8/],
  ["1d6+1.5", /decimal/],
  ["1.5d6", /position 4/],
  ["1d6/(1d2-1)", /divisor can be 0/],
  ["5%dF", /divisor can be 0/],
  ["2^-1", /exponent/],
  ["floor(4^(1/2))", /exponent/],
  ["(1d4-2)d6", /negative/],
  ["d(1d4-1)", /below 1/],
  ["max(1d6+1)", /two or more/],
  ["abs(1,2)", /one argument/],
  ["1d20+5adv", /space/],
  ["d20adv adv", /one adv/],
  ["4d6ra1", /!o/],
  ["4d6sf<3", /f<3/],
  ["3d6ms>10", /3d6-10/],
  ["4d6even", /cs2/],
  ["4d6r1=1", /Capped/],
  ["7d6u", /7 different faces from 6/],
  ["4d6m", /matching/],
  ["4dFate", /4dF\+2/],
  ["4d6b3", /with kh/],
  ["4d6 drop lowest", /4d6dl1/],
  ["1d20 plus 5", /"plus" at position 6.*signs/],
  ["10 (2d6 + 3)", /stat block/],
  ["1d20+5=>15", /write >= or <=/],
  ["[[1d20+5]]", /dice alone/],
  ["1d20+@mod", /number that it stands for/],
  ["d00", /d%/],
  ["1,000d6", /without a comma/],
  ["4cod", /aliases/],
  ["1d20 ! attack", /# attack/],
  ["output 3d6", /AnyDice/],
  ["d{1.5,2}", /whole number/],
  ["d{5..1}", /1\.\.5/],
  ["dd60", /1 to 9/],
  ["0x 1d6", /0 times/],
  ["10001d6", /limit is 10,000/],
  ["5000d6+5001d6", /Too many dice/],
  ["5001d6adv", /Too many dice/],
  ["(1d200*100)d6", /Too many dice/],
  ["1d1000001", /1,000,000/],
  ["d{1:999999,2:2}", /too many sides/],
  ["101x 1d6", /separate results/],
  [Array(101).fill("1d1").join("+"), /100 dice terms/],
  ["1d6".padEnd(10_001), /10,001 characters/],
  [`${"(".repeat(4000)}1${")".repeat(4000)}`, /nested too deeply/],
  [`${"adv(".repeat(40)}1${")".repeat(40)}`, /Too many repeats/],
  ["{99999x {99999x 1}}", /Too many repeats/],
  ["9^99", /kept exact/],
  ["2^9999999999", /kept exact/],
  ["99999999999999999999", /too large/],
  ["floor((1/3)^99999)", /300 digits/],
];

Deno.test("an error names its cause, and is the same for a roll and for its odds", () => {
  for (const [expression, message] of REFUSED) {
    for (const read of [roll, distribution]) {
      throws(() => read(expression), { name: "ReckonerError", message }, expression.slice(0, 40));
    }
  }
});

Deno.test("bounds that only seem to allow a fault are not refused", () => {
  deepEqual(distribution("6/(2*1d2-3)").outcomes, [-6, 6]);
  deepEqual(distribution("(abs(2*1d2-3)-1)d6").outcomes, [0]);
  deepEqual(distribution("floor(2^(2*1d2/2))").outcomes, [2, 4]);
});

Deno.test("a roll stops with an error at the limit on dice", () => {
  throws(() => roll("10000d2!", { seed: 1 }), ReckonerError);
  throws(() => roll("d1000000r>1", { seed: 1 }), /more than 10,000 dice/);
  ok(roll("10000d6").total >= 10_000);
});
