// @ts-self-types="./wasm.d.ts"
// Reading the file would need a permission, and a source import needs none. This is JavaScript
// because TypeScript cannot parse one.
import source compiled from "@resvg/resvg-wasm/index_bg.wasm";

export default compiled;
