export { type Conversion, convertUnit } from "./convert.ts";
