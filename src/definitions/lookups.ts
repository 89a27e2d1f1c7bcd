/** From options to the results of `definitions`, `outline` and `uses`, on any engine. */
import { usageError } from "../errors.ts";
import type {
  Coverage,
  DefinitionsSummary,
  Request,
  SearchRequest,
  UsesSummary,
} from "../native/contract.ts";
import { checkOptions } from "../options/check.ts";
import type { OptionTable } from "../options/table.ts";
import type { PlaceOptions, SearchOptions } from "../options/types.ts";
import type { Caller } from "../query/caller.ts";
import { type Engine, prepare } from "../query/search.ts";
import { withNearestNames } from "../ranking/nearest.ts";
import { PackedMatches } from "../results/unpack.ts";
import {
  DEFINITIONS_OPTIONS,
  type DefinitionsOptions,
  OUTLINE_OPTIONS,
  type OutlineOptions,
  USES_OPTIONS,
  type UsesOptions,
} from "./options.ts";
import { lookupReport } from "./report.ts";
import type { DefinitionsResult, OutlineResult, Use, UsesResult } from "./types.ts";

/** What the command and the MCP server choose for their callers. */
export interface Tuning {
  /** The most text output for one definition. A longer one gives its outline. Default: the bound on all output. */
  room?: number;
  /** The headings of Markdown count as definitions. */
  headings?: boolean;
  /** Default: true. */
  nearest?: boolean;
}

const MAX_NAME_LENGTH = 1024;
/** What a definition's path may take of the bound on output. */
const PATH_BYTES = 256;
/** An entry of an outline takes about this many times more bytes as JSON than as text. */
const JSON_PER_TEXT = 4;
const UNREAD = "whose definitions cannot be read";

export type Lookups = ReturnType<typeof lookupsOn>;

/** Whatever `place` holds overrides each call's own. */
export function lookupsOn(engine: Engine, caller: Caller, place: PlaceOptions = {}) {
  const { vocabulary } = caller;

  async function ask<Own>({ job, explain }: ReturnType<typeof prepare>, request: Request) {
    try {
      const answer = await engine({ ...job, request });
      return { answer, summary: JSON.parse(answer.summary) as Coverage & Own };
    } catch (error) {
      throw await withNearestNames(explain(error), job, engine);
    }
  }

  const placed = <Options extends object>(given: Options, table: OptionTable) => ({
    ...checkOptions(given, table, vocabulary),
    ...place,
  });

  function prepareName(given: DefinitionsOptions, table: OptionTable) {
    const { name, ...options } = placed(given, table);
    if (!name?.trim()) throw usageError("a name is needed");
    if (name.length > MAX_NAME_LENGTH || /[\r\n]/.test(name)) {
      throw usageError(`a name is one line of at most ${MAX_NAME_LENGTH} characters`);
    }
    return prepare("search", { ...options, pattern: name, regex: false, symbols: true }, caller);
  }

  async function find(
    prepared: ReturnType<typeof prepare>,
    byPattern: boolean,
    tuning: Tuning,
  ): Promise<DefinitionsResult> {
    const { request } = prepared.job;
    const { room, headings = false, nearest = true } = tuning;
    const most = Math.max(request.maxOutputBytes - PATH_BYTES, 0);
    const { summary } = await ask<DefinitionsSummary>(prepared, {
      ...request,
      kind: "definitions",
      byPattern,
      headings,
      nearest,
      maxTextBytes: Math.min(room ?? most, most),
      maxOutlineBytes: Math.min((room ?? most) * JSON_PER_TEXT, most),
    });
    const { definitions, total } = summary;
    const report = lookupReport(summary, definitions.length, prepared.job, UNREAD, vocabulary);
    if (summary.nearest.length > 0) {
      report.notices.unshift({
        code: "nearest-names",
        message: `the nearest names are ${summary.nearest.join(", ")}`,
      });
    }
    return { ...report, definitions, total, nearest: summary.nearest };
  }

  return {
    definitions: async (options: DefinitionsOptions, tuning: Tuning = {}) =>
      find(prepareName(options, DEFINITIONS_OPTIONS), false, tuning),

    /** The definitions whose names hold any of the literals in `pattern`. */
    definitionsHolding: async (options: SearchOptions, tuning: Tuning = {}) =>
      find(prepare("search", { ...options, ...place, regex: false }, caller), true, tuning),

    async outline(given: OutlineOptions): Promise<OutlineResult> {
      const prepared = prepare("list", placed(given, OUTLINE_OPTIONS), caller, OUTLINE_OPTIONS);
      if (!given.paths && !given.pathsFile) throw usageError("an outline needs at least one path");
      const request: SearchRequest = {
        ...prepared.job.request,
        mode: "matches",
        max: given.max ?? OUTLINE_OPTIONS.max.default,
      };
      const { summary } = await ask<DefinitionsSummary>(prepared, { ...request, kind: "outline" });
      const job = { ...prepared.job, request };
      const { definitions } = summary;
      return { ...lookupReport(summary, definitions.length, job, UNREAD, vocabulary), definitions };
    },

    async uses(options: UsesOptions): Promise<UsesResult> {
      const prepared = prepareName(options, USES_OPTIONS);
      const { request } = prepared.job;
      const { answer, summary } = await ask<UsesSummary>(prepared, { ...request, kind: "uses" });
      const rows = new PackedMatches(answer, request).toJSON();
      const matches = rows.map((row, at) => ({ ...row, ...summary.ranks[at] }) as Use);
      const report = lookupReport(
        summary,
        matches.length,
        prepared.job,
        "whose rows all count as code",
        vocabulary,
      );
      return { ...report, matches, total: summary.total };
    },
  };
}
