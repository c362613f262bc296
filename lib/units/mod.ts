export { type Conversion, convertUnit, type MixedPart } from "./convert.ts";
