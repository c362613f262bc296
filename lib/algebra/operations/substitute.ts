import { attempt } from "../../numerics/budget.ts";
import { shortest } from "../simplify/length.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { expand } from "../tree/expand.ts";
import { canonical } from "../tree/substitute.ts";
import { step } from "../working.ts";
import { withGivenValues } from "./inputs.ts";
import { equated, joinedBy, type Outcome, type Phrase } from "./outcome.ts";
import { firstEqual } from "./rewrite.ts";

export function runSubstitute(
  { expression, values }: { expression: string; values: Record<string, string> },
): Outcome {
  const { typed, filled, pairs } = withGivenValues(expression, values);
  const e = canonical(filled);
  const form = shortest(e, attempt(() => expand(e), FORM_ALLOWANCE));
  step`Work it out: ${form}`;
  const statement = (): Phrase =>
    joinedBy(" when ", [equated(typed, form), ...pairs.length ? [joinedBy(", ", pairs)] : []]);
  return { ...firstEqual(filled, [form], "value"), statement };
}
