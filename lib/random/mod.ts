export { type Choice, type ChoiceOptions, randomChoice } from "./choice.ts";
export type { Seed } from "./generator.ts";
export {
  type IntervalOptions,
  type NormalOptions,
  randomInterval,
  randomNormal,
  randomNumber,
  type Sample,
  type Sampled,
  type SampleOptions,
  type Samples,
} from "./samplers.ts";
