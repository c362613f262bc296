// The tests' one source of assertions, so that another library can be swapped in here.
export {
  deepEqual,
  default,
  default as assert,
  doesNotMatch,
  doesNotThrow,
  equal,
  fail,
  match,
  notDeepEqual,
  notEqual,
  ok,
  rejects,
  throws,
} from "node:assert/strict";
