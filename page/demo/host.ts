/// <reference lib="dom" />
/** The browser's side of the demo: the extension's own `AppBridge`, round a sandboxed frame. */
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
import { element } from "../dom.ts";

const ATTACK = "r = d20; if r == 20 then";

const EXAMPLES: Record<string, [tool: string, args: object]> = {
  "Functions": ["plot", { functions: ["x^3 - 3x", "1/(x - 1)", "2sin(x)"] }],
  "Jumps": ["plot", { functions: ["floor(x)", "tan(x)"], from: -4, to: 4 }],
  "Odds": ["plot", { dice: ["3d6", "4d6kh3", "1d20"] }],
  "Words": ["plot", { dice: [`${ATTACK} "crit" else if r + 7 >= 15 then "hit" else "miss"`] }],
  "Sweep": ["plot", {
    dice: [
      `Greatsword: (${ATTACK} 4d6+4 else if r + 7 >= ac then 2d6+4 else 0)`,
      `Power attack: (${ATTACK} 4d6+14 else if r + 2 >= ac then 2d6+14 else 0)`,
    ],
    sweep: { ac: "10..22" },
  }],
  "Data": ["plot", { x: [1, 2, 3, 4, 5], y: [1.2, 3.7, 9.4, 15.6, 25.3], functions: ["x^2"] }],
  "Roll": ["roll_dice", { expression: "4d6!kh3 + 1d8ro<=2 + 3" }],
  "Start fair play": ["fair_play", { action: "open", session: "demo" }],
  "Fair roll": ["roll_dice", { expression: "d20adv + 5 >= 15", session: "demo" }],
};

const form = document.forms[0];
const screen = element("main", {});
let bridge: AppBridge | undefined;

function applyLook(): void {
  const theme = form.dark.checked ? "dark" : "light";
  document.documentElement.style.colorScheme = theme;
  screen.style.maxWidth = form.phone.checked ? "320px" : "";
  bridge?.setHostContext({ theme });
}

async function call(): Promise<void> {
  const args = JSON.parse(form.args.value);
  const body = JSON.stringify({ name: form.tool.value, args });
  const { page, reply } = await (await fetch("/call", { method: "POST", body })).json();
  await bridge?.teardownResource({});
  await bridge?.close();
  bridge = undefined;
  if (!page) return screen.replaceChildren(element("pre", {}, reply.content[0].text));

  const frame = element("iframe", { sandbox: "allow-scripts", title: "Reckoner" });
  screen.replaceChildren(frame);
  const hostContext = { theme: form.dark.checked ? "dark" as const : "light" as const };
  const own = new AppBridge(null, { name: "Reckoner demo", version: "1" }, {}, { hostContext });
  const initialized = new Promise((resolve) => own.oninitialized = resolve);
  own.onsizechange = ({ height }) => frame.style.height = `${height}px`;
  const inner = frame.contentWindow as Window;
  await own.connect(new PostMessageTransport(inner, inner));
  frame.srcdoc = page.text;
  await initialized;
  bridge = own;
  await own.sendToolInput({ arguments: args });
  await own.sendToolResult(reply);
}

form.addEventListener("change", applyLook);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (screen.ariaBusy === "true") return;
  screen.ariaBusy = "true";
  await call().catch((error) => screen.replaceChildren(element("pre", {}, `${error}`)));
  screen.ariaBusy = "false";
});

for (const [name, [tool, args]] of Object.entries(EXAMPLES)) {
  const button = element("button", { type: "button" }, name);
  button.addEventListener("click", () => {
    form.tool.value = tool;
    form.args.value = JSON.stringify(args);
    form.requestSubmit();
  });
  document.querySelector("nav")?.append(button);
}
document.body.append(screen);
