// The tests' one source of assertions, so that another library can be swapped in here.
// In Deno 2.9 this module's own `equal` and `deepEqual` exports are the loose ones: 1 equals "1".
export {
  deepStrictEqual as deepEqual,
  default,
  default as assert,
  doesNotMatch,
  doesNotThrow,
  fail,
  match,
  notDeepStrictEqual as notDeepEqual,
  notStrictEqual as notEqual,
  ok,
  rejects,
  strictEqual as equal,
  throws,
} from "node:assert/strict";
