/** The MCP App: shows the reply of `plot` or `roll_dice` in the host's theme. */
import type { Figure } from "../lib/charts/chart.ts";
import { DARK, LIGHT } from "../lib/charts/theme.ts";
import { ChartView } from "./chart_view.ts";
import { element } from "./dom.ts";
import { connect, type HostContext, type ToolReply } from "./host.ts";
import { type Roll, rollView } from "./roll_view.ts";

const root = document.documentElement;
let chart: ChartView | undefined;

function redraw(): void {
  const theme = root.dataset.theme === "dark" ? DARK : LIGHT;
  chart?.draw({ ...theme, background: getComputedStyle(document.body).backgroundColor });
}

function applyContext({ theme, styles }: HostContext): void {
  if (theme) root.dataset.theme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) {
    root.style.setProperty(name, value ?? "");
  }
  redraw();
}

function problem(text: string): HTMLElement {
  return element("p", { role: "alert" }, text);
}

/** The JSON of the first text block. A host's own failure is not JSON, and becomes the error. */
function resultOf({ structuredContent, content }: ToolReply): Record<string, unknown> {
  const text = content?.find(({ type }) => type === "text")?.text ?? "";
  try {
    return structuredContent ?? JSON.parse(text);
  } catch {
    return { error: text };
  }
}

function viewOf(reply: ToolReply, result: Record<string, unknown>): HTMLElement {
  if (reply.isError) return problem(`${result.error}`);
  if (typeof result.text === "string") return rollView(result as unknown as Roll);
  // A host that withholds `_meta` still has the picture.
  const image = reply.content?.find(({ type }) => type === "image");
  if (!image) return problem("There is nothing to show");
  return element("img", { src: `data:${image.mimeType};base64,${image.data}`, alt: "The plot" });
}

function show(reply: ToolReply): void {
  const figure = reply._meta?.["reckoner/page"] as Figure | undefined;
  const result = resultOf(reply);
  const notes = (result.notes as string[] | undefined ?? []).map((note) => element("li", {}, note));
  chart = figure && new ChartView(figure);
  const view = chart?.root ?? viewOf(reply, result);
  document.body.replaceChildren(view, element("ul", { class: "notes" }, ...notes));
  redraw();
}

function showCancelled(): void {
  chart = undefined;
  document.body.replaceChildren(problem("The call was cancelled"));
}

let width = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== width) redraw();
  width = innerWidth;
});
root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
connect({ context: applyContext, reply: show, cancelled: showCancelled });
