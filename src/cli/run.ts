import { version } from "../../package.json";
import { deniedBySettings } from "../denied.ts";
import { boundaryOf, fileTypes } from "../native/calls.ts";
import { firstLineOf } from "../options/check.ts";
import type { SearchMode } from "../options/types.ts";
import { flagVocabulary } from "../options/vocabulary.ts";
import { toJsonLine } from "../output/escape.ts";
import { EXIT } from "../output/exit.ts";
import { print, readStdin, STDOUT } from "../output/stdio.ts";
import type { Caller } from "../query/caller.ts";
import { takeInventory } from "../query/inventory.ts";
import { answerLazily } from "../query/search.ts";
import type { Action, Invocation } from "./arguments.ts";
import { commandLineEngine } from "./engine.ts";
import { help } from "./help.ts";
import { presentInventory, presentSearch } from "./present.ts";

const caller: Caller = { vocabulary: flagVocabulary, readStdin };

const MODES: Partial<Record<Action, SearchMode>> = { filesWithMatches: "files", count: "count" };

/** Returns the exit code. */
export async function run({ action, options, display }: Invocation): Promise<number> {
  if (action === "help") return show(help());
  if (action === "version") return show(display.json ? toJsonLine({ version }) : `repo-search ${version}\n`);
  if (action === "typeList") return show(display.json ? toJsonLine(fileTypes()) : typeList());

  const root = process.cwd();
  const placed = { ...options, root, deny: deniedBySettings(root, boundaryOf(root)) };
  if (action === "inventory") {
    const result = await takeInventory(placed, caller);
    presentInventory(result, firstLineOf(options.lines), display);
    return exitCodeOf(result);
  }
  const engine = commandLineEngine(!display.noIndex);
  const result = await (action === "files"
    ? answerLazily("list", placed, caller, engine)
    : answerLazily("search", { ...placed, mode: MODES[action] }, caller, engine));
  presentSearch(result, display);
  return exitCodeOf(result);
}

const exitCodeOf = ({ incomplete }: { incomplete: unknown }) =>
  incomplete ? EXIT.incomplete : EXIT.complete;

function show(text: string): number {
  print(STDOUT, text);
  return EXIT.complete;
}

const typeList = () =>
  Object.entries(fileTypes())
    .map(([type, globs]) => `${type}: ${globs.join(", ")}\n`)
    .join("");
