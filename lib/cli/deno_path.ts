// `Deno.execPath()` resolves links, and a package manager's link points into a folder that the next
// upgrade deletes. A host's entry needs the link.

import { delimiter, isAbsolute, join, resolve } from "node:path";

/** Where managers put one version, and the name of theirs that lasts. */
const LAYOUTS: [versioned: RegExp, lasting: string][] = [
  [/\/Cellar\/(deno[^/]*)\/[^/]+\//, "/opt/$1/"],
  [/^\/snap\/deno\/[^/]+\/.*/, "/snap/bin/deno"],
  [/\\apps\\deno\\[^\\]+\\/i, "\\apps\\deno\\current\\"],
  [/\/mise\/installs\/deno\/[^/]+\//, "/mise/installs/deno/latest/"],
];

function isGranted(permission: Deno.PermissionDescriptor): boolean {
  return Deno.permissions.querySync(permission).state === "granted";
}

function isThisProgram(path: string): boolean {
  try {
    return isGranted({ name: "read", path }) && Deno.realPathSync(path) === Deno.execPath();
  } catch {
    return false;
  }
}

/** Only `deno task config` is given the permissions that this takes. */
function linkOnPath(): string | undefined {
  if (!isGranted({ name: "env", variable: "PATH" })) return undefined;
  const file = Deno.build.os === "windows" ? "deno.exe" : "deno";
  return Deno.env.get("PATH")?.split(delimiter).filter(isAbsolute)
    .map((folder) => join(folder, file))
    .find((path) => path !== Deno.execPath() && isThisProgram(path));
}

/** The path of the running Deno or executable that is likeliest to outlast an upgrade. */
export function lastingPath(): string {
  const real = Deno.execPath();
  const typed = isAbsolute(process.argv0) ? resolve(process.argv0) : real;
  const path = typed === real ? linkOnPath() ?? real : typed;
  return LAYOUTS.reduce((path, [versioned, lasting]) => path.replace(versioned, lasting), path);
}

/** Whether a path names a version, and so will probably not last. */
export function namesVersion(path: string): boolean {
  return /\d+\.\d+\.\d+/.test(path);
}
