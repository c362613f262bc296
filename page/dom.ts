/// <reference lib="dom" />

type Child = Node | string | false | undefined;

/** An element. Children that are strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/** A small picture, hidden from screen readers. `markup` must be our own, with any text escaped. */
export function icon(width: number, height: number, markup: string): HTMLElement {
  const holder = element("span", { class: "icon", "aria-hidden": "true" });
  holder.innerHTML = `<svg width="${width}" height="${height}">${markup}</svg>`;
  return holder;
}
