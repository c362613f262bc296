import type { HttpSettings } from "../mcp/http/settings.ts";
import { type FlagSpecs, flagValue, hasFlag } from "./flags.ts";
import { dashed, type Flag, UsageError } from "./words.ts";

/** Far more than a table plays, and less than one process can answer. */
const DEFAULT_RATE = 30_000;

const LAST_PORT = 65_535;

/** What the server takes in order to serve over HTTP. */
export const HTTP_FLAGS: FlagSpecs = {
  http: { placeholder: "[HOST:]PORT", help: "Serve at /mcp, on 127.0.0.1 unless HOST is given" },
  token_file: { placeholder: "FILE", help: "Admit only these, one `name token` a line" },
  allowed_hosts: { placeholder: "NAMES", help: "Names that clients reach the server by" },
  allowed_origins: { placeholder: "NAMES", help: "Hosts of the web pages that may call it" },
  rate: { placeholder: "N", help: `Requests a minute for each name (default ${DEFAULT_RATE})` },
};

/** A host as URLs spell it, from a name, an address or a whole URL. */
function hostnameIn(typed: string, flag: string): string {
  const hostname = URL.parse(typed.includes("://") ? typed : `http://${typed}`)?.hostname;
  if (hostname && !hostname.includes("*")) return hostname;
  throw new UsageError(`${dashed(flag)} takes a host such as dice.example.com, not ${typed}`);
}

function hostnamesFrom(flags: Flag[], flag: string): string[] {
  return flags.filter(({ name }) => name === flag)
    .flatMap(({ value = "" }) => value.match(/[^\s,]+/g) ?? [])
    .map((typed) => hostnameIn(typed, flag));
}

function readAddress(typed: string): Pick<HttpSettings, "hostname" | "port"> {
  const [, host, port] = /^(?:(\[.+\]|[^:/]*):)?(\d+)$/.exec(typed.trim()) ?? [];
  if (!(Number(port) <= LAST_PORT)) {
    throw new UsageError(
      `--http takes a port up to ${LAST_PORT}, such as 8765, 0.0.0.0:8765 or [::1]:8765, not ${typed}`,
    );
  }
  return { hostname: hostnameIn(host || "127.0.0.1", "http"), port: Number(port) };
}

function readRate(typed = `${DEFAULT_RATE}`): number {
  const rate = Number(typed);
  if (Number.isSafeInteger(rate) && rate > 0) return rate;
  throw new UsageError(`--rate takes a whole number of requests a minute, above 0, not ${typed}`);
}

/** What the flags ask of an HTTP server, or nothing without `--http`. */
export function httpSettingsFrom(flags: Flag[]): HttpSettings | undefined {
  const address = flagValue(flags, "http");
  if (address === undefined) {
    const stray = Object.keys(HTTP_FLAGS).find((name) => hasFlag(flags, name));
    if (stray) throw new UsageError(`${dashed(stray)} goes with --http`);
    return undefined;
  }
  const tokenFile = flagValue(flags, "token_file");
  if (tokenFile && hasFlag(flags, "user")) {
    throw new UsageError("With --token-file each token names its user: leave out --user");
  }
  return {
    ...readAddress(address),
    tokenFile,
    hosts: hostnamesFrom(flags, "allowed_hosts"),
    origins: hostnamesFrom(flags, "allowed_origins"),
    rate: readRate(flagValue(flags, "rate")),
  };
}
