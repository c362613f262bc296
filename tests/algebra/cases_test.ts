import katex from "katex";
import {
  type Complex,
  complex,
  evaluate,
  type MathNode,
  type OperatorNode,
  type ParenthesisNode,
  parse,
} from "mathjs";
import { toText } from "../../lib/algebra/print/text.ts";
import { equal, ok } from "../support/assert.ts";
import { startServer, type TestServer } from "../support/server.ts";
import { type Case, readCases } from "./cases.ts";
import { read } from "./trees.ts";

const CASES = [...readCases("textbook"), ...readCases("fresh")];

/** What mathjs lacks. evaluate_test.ts holds Reckoner's values of these to mpmath's. */
const SPECIAL = /\b(Si|Ci|Ei|li|erfi|fresnel[sc]|LambertW|RootSum)\(/;

function items(list: string): string[] {
  const found = [""];
  let depth = 0;
  for (const character of list.slice(1, -1)) {
    depth += Number("({".includes(character)) - Number(")}".includes(character));
    if (character === "," && depth === 0) found.push("");
    else found[found.length - 1] += character;
  }
  return found.map((item) => item.trim()).filter(Boolean);
}

function isClose(a: Complex, b: Complex, tolerance = 1e-9) {
  return Math.hypot(a.re - b.re, a.im - b.im) <= tolerance * (Math.hypot(b.re, b.im) + 1e-3);
}

async function isRight(server: TestServer, { tool, args, expected, at, principal }: Case) {
  const { result, notes = [] } = await server.call(tool, args);
  if (result === expected) return true;
  if ([result, expected].some((text) => /^(-?oo|diverges|does not exist)$/.test(text))) {
    return false;
  }

  const valueOf = async (text: string, values: Record<string, number>) => {
    const plain = SPECIAL.test(text)
      ? (await server.call("evaluate", { expression: text, values })).result
      : text;
    const scope = { I: complex(0, 1), Abs: Math.abs, ...values };
    return complex(evaluate(plain.replaceAll("**", "^").replace(/\bE\b/g, "(e)"), scope));
  };
  const slopeOf = async (text: string, values: Record<string, number>) => {
    const x = `${args.variable}`;
    const [low, high] = await Promise.all(
      [-1e-5, 1e-5].map((step) => valueOf(text, { ...values, [x]: values[x] + step })),
    );
    return complex((high.re - low.re) / 2e-5, (high.im - low.im) / 2e-5);
  };
  const solutionsOf = (list: string, values: Record<string, number>) =>
    Promise.all(
      items(list).map((solution) =>
        Promise.all(
          (tool === "solve"
            ? [solution]
            : items(solution).sort().map((pair) => pair.split(": ")[1]))
            .map((text) => valueOf(text, values)),
        )
      ),
    );

  for (const point of at ?? [{}]) {
    if (tool.startsWith("solve")) {
      const [found, all] = [await solutionsOf(result, point), await solutionsOf(expected, point)];
      const stated = notes.join("\n").match(/whole multiple of (.+) to each/)?.[1];
      const period = stated && (await valueOf(stated, point)).re;
      const reduced = (z: Complex) =>
        complex(z.re - period * Math.floor(z.re / period + 1e-9), z.im);
      const real = all.filter(([z]) => Math.abs(z.im) < 1e-12);
      const wanted = principal && real.length > 0 ? real : all;
      const isFound = (solution: Complex[]) =>
        found.some((own) =>
          own.every((z, i) => isClose(z, period ? reduced(solution[i]) : solution[i]))
        );
      if (!wanted.every(isFound) || (!period && found.length !== wanted.length)) return false;
    } else if (tool === "integral" && !("lower" in args)) {
      if (!isClose(await slopeOf(result, point), await slopeOf(expected, point), 1e-4)) {
        return false;
      }
    } else {
      const terms = result.replace(/ \+ O\(.*$/, "");
      if (!isClose(await valueOf(terms, point), await valueOf(expected, point))) return false;
    }
  }
  return didTheJob(tool, result, expected, at?.[0] ?? {}, `${args.expression}`);
}

function withoutBrackets(node: MathNode): MathNode {
  return node.type === "ParenthesisNode"
    ? withoutBrackets((node as ParenthesisNode).content)
    : node;
}

/** The parts that the given operators join at the top of an expression, each with its power. */
function partsOf(node: MathNode, operators: string[]): MathNode[] {
  const { fn, args } = withoutBrackets(node) as OperatorNode;
  if (fn === "unaryMinus" || (fn === "pow" && operators.includes("pow"))) {
    return partsOf(args[0], operators);
  }
  return operators.includes(fn)
    ? args.flatMap((arg) => partsOf(arg, operators))
    : [withoutBrackets(node)];
}

const SUMS = ["add", "subtract"];
const PRODUCTS = ["multiply", "divide", "pow"];
const treeOf = (text: string) => parse(text.replaceAll("**", "^"));
const isSum = (node: MathNode) => partsOf(node, SUMS).length > 1;

/** An answer that is equal to its problem must also have done the job. */
function didTheJob(
  tool: string,
  result: string,
  expected: string,
  point: Record<string, number>,
  given: string,
) {
  if (!["simplify", "expand", "factor"].includes(tool)) return true;
  const lettersOf = (text: string) => [...toText(read(text))].sort().join("");
  const isHandedBack = lettersOf(result) === lettersOf(given);
  if (isHandedBack && lettersOf(expected) !== lettersOf(given)) return false;
  if (tool === "factor") {
    // The same factors as the reference, told by their sizes at one point.
    const sizesOf = (text: string) =>
      partsOf(treeOf(text), PRODUCTS).filter(isSum)
        .map((factor) => Math.abs(factor.evaluate({ ...point, E: Math.E })).toPrecision(9)).sort()
        .join();
    return sizesOf(result) === sizesOf(expected);
  }
  if (tool === "expand") {
    const terms = partsOf(treeOf(result), SUMS);
    return terms.length === partsOf(treeOf(expected), SUMS).length &&
      terms.every((term) => !partsOf(term, ["multiply", "pow"]).some(isSum));
  }
  const leavesOf = (text: string) => text.match(/\d+\.?\d*|[a-z]+/gi)?.length ?? 0;
  return leavesOf(result) <= leavesOf(expected) + 1;
}

Deno.test("each case is answered as its reference is", async (t) => {
  await using server = await startServer();
  for (const own of CASES) {
    await t.step(
      `${own.tool} ${JSON.stringify(own.args)}`,
      async () => ok(await isRight(server, own)),
    );
  }
});

Deno.test("every case is written in every format, and KaTeX renders the LaTeX strictly", async () => {
  await using server = await startServer();
  for (const [i, { tool, args }] of CASES.entries()) {
    const { formatted: source, ...answer } = await server.call(tool, { ...args, format: "latex" });
    katex.renderToString(source, { strict: "error", throwOnError: true });

    const format = ["mathml", "plaintext", "steps"][i % 3];
    const { formatted, ...rest } = await server.call(tool, { ...args, format });
    equal(JSON.stringify(rest), JSON.stringify(answer));
    const shape = {
      mathml: /^<math [^]+<\/math>$/,
      plaintext: /^[ -~]+$/,
      steps: /^1\. [^]+\n\d+\. Answer: [^]+\n\d+\. Check: .+$/,
    }[format]!;
    ok(shape.test(formatted) && !/undefined|NaN|\[object|(?<!&)#/.test(formatted), formatted);
  }
});
