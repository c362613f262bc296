/** Weights by the sum of a chain's amounts so far. Most states have one sum, which needs no map. */
export class SumsSoFar {
  #first = 0;
  #weight?: bigint;
  #others?: Map<number, bigint>;

  get size(): number {
    return this.#weight === undefined ? 0 : 1 + (this.#others?.size ?? 0);
  }

  add(sum: number, weight: bigint): void {
    if (this.#weight === undefined) {
      this.#first = sum;
      this.#weight = weight;
    } else if (sum === this.#first) this.#weight += weight;
    else {
      const others = this.#others ??= new Map<number, bigint>();
      const before = others.get(sum);
      others.set(sum, before === undefined ? weight : before + weight);
    }
  }

  forEach(visit: (weight: bigint, sum: number) => void): void {
    if (this.#weight !== undefined) visit(this.#weight, this.#first);
    this.#others?.forEach(visit);
  }
}
