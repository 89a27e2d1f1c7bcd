/**
 * Adds and removes one member of a JSON object or array, and leaves every other byte alone. jsonc-parser's own
 * `modify` reformats the lines that it touches, so only its syntax tree is used.
 */
import { type Node, stripComments } from "jsonc-parser";

export const lineEndingOf = (text: string) => (text.includes("\r\n") ? "\r\n" : "\n");

const endOf = (node: Node) => node.offset + node.length;

const splice = (text: string, start: number, end: number, insert = "") =>
  text.slice(0, start) + insert + text.slice(end);

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** `key` is undefined for an array. */
export function appendMember(text: string, container: Node, key: string | undefined, value: unknown): string {
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const newline = lineEndingOf(text);
  const onOwnLines = (indent: string) =>
    `\n${label}${JSON.stringify(value, null, step)}`.replaceAll("\n", newline + indent);

  const last = container.children?.at(-1);
  if (last) {
    const inline = !text.slice(container.offset, last.offset).includes("\n");
    const member = inline ? ` ${label}${JSON.stringify(value)}` : onOwnLines(indentAt(text, last.offset));
    // A comment that ends the last member's line stays on that line.
    const comment = inline ? "" : (/^[ \t]*\/\/.*/.exec(text.slice(endOf(last)))?.[0] ?? "");
    return splice(text, endOf(last), endOf(last) + comment.length, `,${comment}${member}`);
  }
  const indent = indentAt(text, container.offset);
  const close = endOf(container) - 1;
  const afterComments = text.slice(0, close).trimEnd().length;
  return splice(text, afterComments, close, onOwnLines(indent + step) + newline + indent);
}

/** `member` is an array's element or an object's property. */
export function removeMember(text: string, member: Node): string {
  const container = member.parent as Node;
  const siblings = container.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const next = siblings[siblings.indexOf(member) + 1];
  const withoutComma = (gap: string) => {
    const comma = stripComments(gap, " ").indexOf(",");
    return splice(gap, comma, comma + 1);
  };
  if (previous) {
    const kept = withoutComma(text.slice(endOf(previous), member.offset));
    // Without its line break, a `//` comment would swallow what follows.
    const endsLine = /^[ \t]*\r?\n/.test(text.slice(endOf(member)));
    return splice(text, endOf(previous), endOf(member), endsLine || !kept.trim() ? kept.trimEnd() : kept);
  }
  if (next) {
    return splice(
      text,
      member.offset,
      next.offset,
      withoutComma(text.slice(endOf(member), next.offset)).trimStart(),
    );
  }
  const inside =
    text.slice(container.offset + 1, member.offset) + text.slice(endOf(member), endOf(container) - 1);
  return splice(text, container.offset + 1, endOf(container) - 1, inside.trim() ? inside : "");
}
