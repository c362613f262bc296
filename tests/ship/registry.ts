import { hash } from "node:crypto";
import { extname } from "node:path";

const TYPES: Record<string, string> = { ".ts": "text/typescript", ".js": "text/javascript" };

/** The regular files of a tar archive, by path with a leading slash. */
function untar(archive: Uint8Array) {
  const files = new Map<string, Uint8Array>();
  const field = (from: number, length: number) =>
    new TextDecoder().decode(archive.subarray(from, from + length)).split("\0")[0];
  for (let header = 0; archive[header];) {
    const size = parseInt(field(header + 124, 12), 8);
    const body = header + 512;
    files.set(field(header, 100).replace(/^\.?\/?/, "/"), archive.slice(body, body + size));
    header = body + 512 * Math.ceil(size / 512);
  }
  return files;
}

/**
 * Stands in for JSR on loopback: takes one upload from `deno publish` and serves it to `jsr:`
 * imports. It makes none of the checks that JSR's own server does.
 */
export function startRegistry() {
  const served = new Map<string, Uint8Array | string>();
  const published = new Map<string, Uint8Array>();

  async function accept(upload: Request) {
    const unzipped = upload.body!.pipeThrough(new DecompressionStream("gzip"));
    for (const [path, bytes] of untar(await new Response(unzipped).bytes())) {
      published.set(path, bytes);
    }
    const { name, version, exports } = await new Response(published.get("/deno.json") as BodyInit)
      .json();
    const manifest: Record<string, object> = {};
    for (const [path, bytes] of published) {
      served.set(`/${name}/${version}${path}`, bytes);
      manifest[path] = { size: bytes.length, checksum: `sha256-${hash("sha256", bytes)}` };
    }
    served.set(`/${name}/meta.json`, JSON.stringify({ versions: { [version]: {} } }));
    served.set(
      `/${name}/${version}_meta.json`,
      JSON.stringify({ manifest, exports: { ".": exports } }),
    );
    return Response.json({ id: "upload", status: "success", error: null });
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    if (request.method === "POST") return accept(request);
    const path = new URL(request.url).pathname;
    const type = TYPES[extname(path)] ?? "application/json";
    const body = path.startsWith("/api/") && !path.includes("/versions/") ? "{}" : served.get(path);
    if (body) return new Response(body as BodyInit, { headers: { "content-type": type } });
    return Response.json({ code: "notFound", message: path }, { status: 404 });
  });

  return {
    url: `http://127.0.0.1:${server.addr.port}/`,
    published,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}
