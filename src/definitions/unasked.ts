/** The definitions that a search was after, for an answer that gives them without being asked. */
import { RepoSearchError } from "../errors.ts";
import type { FoundDefinition, Totals } from "../native/contract.ts";
import type { SearchOptions } from "../options/types.ts";
import { pathsCounted } from "../results/search.ts";
import { bareName, type Intent, intentOf } from "./intent.ts";
import type { Lookups } from "./lookups.ts";

/** The search has its answer already, so this waits less than it would. */
const TIMEOUT_MS = 2000;
const MOST_FETCHED = 40;
/** Names that a head names and that are looked for in the whole project. */
const MOST_MISSING = 3;
/** Where a pattern holds only part of their names, more than these are a survey, which the rows serve better. */
const MOST_PARTIAL = 5;

/** A bare word with more rows is a keyword or as good as one. Its definitions take long to find, and tell nothing. */
const FLOOD_ROWS = 50_000;

/** What a search was after, unless looking for that is not worth the time. */
export function intentToServe(pattern: unknown, { summary }: { summary?: Totals }) {
  const intent = intentOf(pattern);
  return intent?.headed.length === 0 && (summary?.rows ?? 0) > FLOOD_ROWS ? undefined : intent;
}

export interface Sought {
  /** Best first. */
  definitions: FoundDefinition[];
  /** Those of a name that the pattern heads, which it did not match: it has the wrong path, or the wrong head. */
  elsewhere: FoundDefinition[];
  nearest: string[];
}

export interface Searched {
  options: SearchOptions;
  intent: Intent;
  /** All the rows of the search, unless it was cut. Those of a list of files have no line. */
  rows?: { file: string; line?: number; text?: string }[];
  totals?: Totals;
}

/** `room` is the most output that one definition may take. */
export const soughtBy = (searched: Searched, room: number, lookups: Lookups): Promise<Sought> =>
  seek(searched, room, lookups).catch(orElse({ definitions: [], elsewhere: [], nearest: [] }));

/** A file may go away between a call's answer and what is added to it, and the answer still stands. */
export const orElse =
  <Value>(value: Value) =>
  (error: unknown) => {
    if (error instanceof RepoSearchError && ["not-found", "io"].includes(error.code)) return value;
    throw error;
  };

async function seek(searched: Searched, room: number, lookups: Lookups): Promise<Sought> {
  const { options, intent, rows } = searched;
  const { signal, ignoreCase, smartCase, encoding, noIgnore } = options;
  const timeoutMs = Math.min(options.timeoutMs ?? TIMEOUT_MS, TIMEOUT_MS);
  const common = { signal, ignoreCase, smartCase, encoding, noIgnore, timeoutMs, max: MOST_FETCHED };
  const isEmpty = rows?.length === 0;

  const touched = isEmpty ? [] : await inSelection(searched, common, room, lookups);
  const sought: Sought = { definitions: meant(touched, searched), elsewhere: [], nearest: [] };
  const isMet = (name: string) =>
    touched.some((it) => holds(it, name)) ||
    (touched.length > 0 && rows?.some(({ text }) => text?.includes(name)));
  const missing = intent.headed.filter((name) => !isMet(name));
  for (const name of missing.slice(0, MOST_MISSING)) {
    const found = await lookups.definitions({ ...common, name }, { room, nearest: isEmpty });
    sought.elsewhere.push(...found.definitions);
    sought.nearest.push(...found.nearest);
  }
  return sought;
}

async function inSelection(
  { options, intent, rows, totals }: Searched,
  common: SearchOptions,
  room: number,
  lookups: Lookups,
) {
  const { paths, globs, iglobs, types, typesNot, noHidden, maxDepth } = options;
  const selection = { ...common, paths, globs, iglobs, types, typesNot, noHidden, maxDepth };
  const [name = "", second] = intent.names;
  const isOneName = intent.headed.length === 0 && second === undefined;
  // A path that was not UTF-8 cannot be given back.
  const among = (files?: string[]) =>
    files && !files.some((file) => file.includes("\uFFFD")) ? { ...common, paths: files } : selection;
  // `db.open` is defined in a file that need not hold that text.
  const isBare = name === bareName(name);
  if (isOneName && !(rows && isBare)) {
    // Without an index, looking everywhere would be a second scan.
    const hasCountedHolders = isBare && !options.wholeLine && `${options.pattern}` === name;
    const where = among(hasCountedHolders ? totals && pathsCounted.get(totals) : undefined);
    return (await lookups.definitions({ ...where, name }, { room, nearest: false })).definitions;
  }
  const where = among(rows && [...new Set(rows.map((row) => row.file))]);
  const literals = { pattern: intent.names.map(bareName), word: intent.headed.length === 0 };
  const { definitions } = await lookups.definitionsHolding({ ...where, ...literals }, { room });
  const hasRow = (it: FoundDefinition) =>
    rows?.some(
      ({ file, line = it.startLine }) => file === it.file && line >= it.startLine && line <= it.endLine,
    );
  return definitions.filter((it) => hasRow(it) !== false);
}

const holds = (definition: FoundDefinition, part: string) =>
  bareName(definition.name).toLowerCase().includes(part.toLowerCase());

/** `func.*Open` matches the heads of `Open` and of `OpenFile`, and means the first if it exists. */
function meant(touched: FoundDefinition[], { options, intent }: Searched): FoundDefinition[] {
  const fold = (name: string) =>
    options.ignoreCase || options.smartCase ? bareName(name).toLowerCase() : bareName(name);
  const exact = touched.filter((it) => intent.names.some((name) => fold(name) === fold(it.name)));
  const unmet = intent.headed.filter((name) => !exact.some((it) => fold(it.name) === fold(name)));
  const partial = touched.filter((it) => !exact.includes(it) && unmet.some((name) => holds(it, name)));
  return partial.length <= MOST_PARTIAL ? [...exact, ...partial] : exact;
}
