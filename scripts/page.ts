// `deno task page` builds page/ into lib/plots/page_html.ts, a module that every way of running
// Reckoner can import without a permission.

import { hash } from "node:crypto";
import { fileURLToPath } from "node:url";

const ROOT = new URL("../", import.meta.url);

/** The page may load nothing, even in a host that would let it. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; " +
  "img-src data:";

function read(path: string | URL): string {
  return Deno.readTextFileSync(new URL(path, ROOT)).replaceAll("\r\n", "\n");
}

/** A module and all that it imports, as one script for a browser. */
export async function bundleForBrowser(path: string): Promise<string> {
  const { success, stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--quiet", "--platform=browser", "--minify", path],
    cwd: fileURLToPath(ROOT),
    stderr: "inherit",
  }).output();
  if (!success) throw new Error(`Cannot bundle ${path}`);
  return new TextDecoder().decode(stdout);
}

/** Changes with any file that goes into the page. The bundle itself varies with Deno's version. */
export function digestOfSources(): string {
  const files = new Set([new URL("page/main.ts", ROOT).href]);
  for (const file of files) {
    for (const [, path] of read(file).matchAll(/from "(\.[^"]+)";$/gm)) {
      files.add(new URL(path, file).href);
    }
  }
  return hash("sha256", [...files, "page/style.css", "scripts/page.ts"].map(read).join("\0"));
}

if (import.meta.main) {
  const script = (await bundleForBrowser("page/main.ts")).replaceAll("</script", "<\\/script");
  const html = [
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Reckoner</title>',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    `<style>${read("page/style.css").replace(/\n\s*/g, "")}</style>`,
    `<body><script type="module">${script}</script></body></html>`,
  ].join("");
  Deno.writeTextFileSync(
    new URL("lib/plots/page_html.ts", ROOT),
    `// deno-fmt-ignore-file
// Written by \`deno task page\` from page/.

export const DIGEST_OF_SOURCES = "${digestOfSources()}";

export const PAGE_HTML: string = ${JSON.stringify(html)};
`,
  );
}
