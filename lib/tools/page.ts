import type { Page } from "./tool.ts";

/** The one page, which shows plots and rolls. */
export const PAGE: Page = {
  uri: "ui://reckoner/page.html",
  name: "Reckoner's plots and rolls",
  description: "Shows a plot that can be read by pointer or keyboard, or a roll as its dice",
  html: async () => (await import("../plots/page_html.ts")).PAGE_HTML,
};
