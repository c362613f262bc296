/** How to serve over HTTP. Hosts are spelt as in a URL: in lower case, and IPv6 in brackets. */
export interface HttpSettings {
  hostname: string;
  /** 0 takes any free port. */
  port: number;
  /** Holds one `name token` a line. Without it, whoever reaches the server is the one user. */
  tokenFile?: string;
  /** What the `Host` header may name, besides loopback and `hostname`. */
  hosts: string[];
  /** What the `Origin` header may name, besides loopback. */
  origins: string[];
  /** Requests a minute, for each name. */
  rate: number;
}

/** Whether only this machine can reach a host. */
export function isLoopback(hostname: string): boolean {
  return /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostname);
}
