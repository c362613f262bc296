/** The words that choose a region's version of a unit, before or after its name. */
export const REGION_WORDS = {
  us: ["US", "USliquid", "liquid", "UScustomary", "american"],
  imperial: ["imperial", "imp", "UK", "british"],
  metric: ["metric"],
} as const;

export type Region = keyof typeof REGION_WORDS;

/**
 * Units that differ between regions. The bare name means the US unit, and a note says so. Imperial
 * volumes are parts of the gallon of 4.54609 litres.
 */
export const REGIONAL: Readonly<Record<string, Partial<Record<Region, string>>>> = {
  gallon: { imperial: "4.54609 L" },
  quart: { imperial: "impgal/4" },
  pint: { imperial: "impgal/8" },
  cup: { imperial: "impgal/16", metric: "250 mL" },
  gill: { imperial: "impgal/32" },
  fluidounce: { imperial: "impgal/160" },
  fluiddram: { imperial: "impfloz/8" },
  minim: { imperial: "impfloz/480" },
  tablespoon: { imperial: "impgal/256", metric: "15 mL" },
  teaspoon: { imperial: "impgal/768", metric: "5 mL" },
  peck: { imperial: "2 impgal" },
  bushel: { imperial: "8 impgal" },
  mpg: { imperial: "mi/impgal" },
  gpm: { imperial: "impgal/min" },
  gph: { imperial: "impgal/h" },
  ton: { imperial: "longton", metric: "tonne" },
  hundredweight: { imperial: "112 lb" },
};

const EVERYWHERE = "inch foot yard mile pound ounce stone acre";

/** Units that the name of a region leaves as they are. */
export const UNCHANGED_IN: Readonly<Record<Region, string>> = {
  us: `${EVERYWHERE} shortton drygallon dryquart drypint oilbarrel beerbarrel`,
  imperial: `${EVERYWHERE} longton horsepower`,
  metric: "carat quintal",
};
