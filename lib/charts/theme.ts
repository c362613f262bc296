/** The colours of a chart. */
export interface Theme {
  background: string;
  text: string;
  axis: string;
  grid: string;
  /** One for each series, distinct under the three kinds of colour blindness. */
  series: readonly string[];
}

/** Okabe and Ito's palette, with violet in place of a yellow that is too faint on white. */
export const LIGHT: Theme = {
  background: "#ffffff",
  text: "#222222",
  axis: "#555555",
  grid: "#e6e6e6",
  series: ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#222222", "#56b4e9", "#d55e00", "#5522aa"],
};

/** The same hues, with the darkest made light. */
export const DARK: Theme = {
  background: "#1c1c1e",
  text: "#ececec",
  axis: "#a8a8a8",
  grid: "#3a3a3c",
  series: ["#3d85e0", "#e69f00", "#009e73", "#cc79a7", "#ececec", "#8fd3ff", "#d55e00", "#f0e442"],
};
