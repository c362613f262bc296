const PATIENCE_MS = 5000;

/** Runs an operation on the store, trying again while another process holds its lock. */
export async function retryWhileLocked<T>(operation: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = 2;; pause = Math.min(2 * pause, 100)) {
    try {
      return await operation();
    } catch (error) {
      if (!/database is (locked|busy)/.test(String(error)) || Date.now() > deadline) throw error;
    }
    // Jitter keeps two processes from colliding again in step.
    await new Promise((resume) => setTimeout(resume, Math.random() * pause));
  }
}
