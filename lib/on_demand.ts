// Lets synchronous work use code that is too costly to load until it is known to be needed.

/** Ends work that asked for something not yet loaded. Nothing on the way may swallow it. */
export class NotLoaded extends Error {
  constructor(readonly load: () => Promise<void>) {
    super("Work that loads code on demand must run under withLoading");
  }
}

/**
 * A function that gives what `load` resolves to. Until that has been loaded it throws
 * {@link NotLoaded}, so that {@link withLoading} loads it and starts the work again.
 */
export function onDemand<Loaded>(load: () => Promise<Loaded>): () => Loaded {
  let loaded: { value: Loaded } | undefined;
  return () => {
    if (loaded) return loaded.value;
    throw new NotLoaded(async () => {
      loaded = { value: await load() };
    });
  };
}

/** Runs work, and runs it again from the start each time that it needs something loaded. */
export async function withLoading<Result>(work: () => Result): Promise<Result> {
  while (true) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof NotLoaded)) throw error;
      await error.load();
    }
  }
}
