import { type Node, parseTree, stripComments } from "jsonc-parser";
import { badSettings, parseSettings } from "../settings/read.ts";
import { Draft, type KeyPath } from "./draft.ts";
import { appendMember, removeMember } from "./json-text.ts";

const BLANK = "{}\n";

export class JsonDraft extends Draft {
  constructor(
    file: string,
    text: string,
    private readonly allowsComments: boolean,
  ) {
    super(file, text);
  }

  protected parse() {
    return parseSettings(this.file, this.allowsComments ? stripComments(this.text, " ") : this.text);
  }

  /** The items of a list, of which there are none if it is missing. */
  list(path: KeyPath): unknown[] {
    const items = this.get(path) ?? [];
    if (!Array.isArray(items)) throw badSettings(this.file, `${path.join(".")} is not a list`);
    return items;
  }

  add(path: string[], value: unknown): void {
    this.insert(path.slice(0, -1), path.at(-1), value);
    this.record("+", path, value);
  }

  /** Adds an item to a list, which is made if need be. */
  append(path: string[], item: unknown): void {
    this.insert(path, undefined, item);
    this.record("+", path, item);
  }

  remove(path: KeyPath): void {
    this.record("-", path, this.get(path));
    this.prune(path);
  }

  /** Removes the last of a list's items that equals `item`, if any does. */
  removeItem(path: string[], item: string): void {
    const at = this.list(path).lastIndexOf(item);
    if (at >= 0) this.remove([...path, at]);
  }

  /** A plain value keeps its place. */
  protected override replace(path: string[], value: unknown): void {
    if (typeof value === "object") {
      super.replace(path, value);
      return;
    }
    const { offset, length } = this.nodeAt(path) as Node;
    this.record("-", path, this.get(path));
    this.text = this.text.slice(0, offset) + JSON.stringify(value) + this.text.slice(offset + length);
    this.record("+", path, value);
  }

  private prune(path: KeyPath): void {
    const node = this.nodeAt(path) as Node;
    const member = node.parent?.type === "property" ? node.parent : node;
    const wasAlone = member.parent?.children?.length === 1;
    this.text = removeMember(this.text, member);
    if (wasAlone && path.length > 1) this.prune(path.slice(0, -1));
    if (this.text === BLANK) this.text = "";
  }

  private insert(path: string[], key: string | undefined, value: unknown): void {
    if (!this.nodeAt([])) this.text += BLANK;
    const container = this.nodeAt(path);
    if (!container) {
      this.insert(path.slice(0, -1), path.at(-1), key === undefined ? [value] : { [key]: value });
    } else if (container.type === (key === undefined ? "array" : "object")) {
      this.text = appendMember(this.text, container, key, value);
    } else {
      throw badSettings(this.file, `${path.join(".")} is not ${key === undefined ? "a list" : "an object"}`);
    }
  }

  /** Of two equal keys the last counts, as it does for `JSON.parse`. */
  private nodeAt(path: KeyPath): Node | undefined {
    const step = (node: Node | undefined, key: string | number) =>
      typeof key === "number"
        ? node?.children?.[key]
        : node?.children?.findLast(
            ({ type, children }) => type === "property" && children?.[0]?.value === key,
          )?.children?.[1];
    return path.reduce(step, parseTree(this.text.replace(/^\ufeff/, " ")));
  }
}

export const strictJson = (file: string, text: string) => new JsonDraft(file, text, false);
export const jsonWithComments = (file: string, text: string) => new JsonDraft(file, text, true);
