// Stands in for lib/charts/resvg/wasm.js in the bundle. `deno bundle` cannot parse the source import
// there, and `deno publish` refuses an import of bytes such as this.
export { default } from "@resvg/resvg-wasm/index_bg.wasm" with { type: "bytes" };
