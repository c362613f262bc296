/** Splits `v_0` or `R1` into a stem and the subscript, if it has one. */
export function splitSubscript(name: string): [stem: string, subscript?: string] {
  const parts = /^([A-Za-z]+)(?:_(\w+)|(\d+))$/.exec(name);
  return parts ? [parts[1], parts[2] ?? parts[3]] : [name];
}
