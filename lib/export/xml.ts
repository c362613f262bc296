/** Text that is safe inside an XML element or a quoted attribute. */
export function escapeXml(text: string): string {
  return text.toWellFormed().replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ")
    .replace(/[<>&"']/g, (special) => `&#${special.charCodeAt(0)};`);
}
