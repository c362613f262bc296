/** Seconds that algebra may take unless told otherwise. */
export const DEFAULT_TIMEOUT = 5;

/** The most seconds that it can be given. */
export const MAX_TIMEOUT = 3600;

/** How a process runs its calls. */
export interface Settings {
  /** A file or URL, `false` for no history, or left out for Deno's default store. */
  history?: string | false;
  /** Whose history it is, when several users share the store. */
  user?: string;
  /** What the seeds of unseeded calls derive from. */
  world?: string;
  /** Whether every session opens for fair play at its first draw. */
  fair?: boolean;
  /** The deadline for algebra, in seconds. */
  timeout?: number;
  /** Whether it is a server. Heavy odds then go to a worker, and a long result gets a note. */
  serving?: boolean;
  /** Whether calls come in no order, so that a listing need not wait for those under way. */
  unordered?: boolean;
}
