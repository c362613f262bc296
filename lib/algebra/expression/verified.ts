/** How an answer was checked: proved in whole numbers, or compared at high precision. */
export type Verified = "exact" | "numeric";

export function weakerOf(a: Verified, b: Verified): Verified {
  return a === "exact" ? b : a;
}
