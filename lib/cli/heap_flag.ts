/**
 * Caps V8's young generation, which otherwise doubles its way to a third of a busy server's
 * memory. The tasks in deno.json spell out the same flag.
 */
export const HEAP_FLAG = "--v8-flags=--max-semi-space-size=8";
