/** The real names that a missing path, or a glob that selects nothing, most likely stands for. */
import { isAbsolute, relative } from "node:path";
import { RepoSearchError } from "../errors.ts";
import { type Job, runJobSync } from "../native/calls.ts";
import type { FuzzySummary, PackedAnswer, SearchRequest } from "../native/contract.ts";
import { looksLikeGlob } from "../results/path-shape.ts";
import type { Report } from "../results/types.ts";
import { MAX_NAME_LENGTH } from "./options.ts";

const SUGGESTED = 3;
/** The call has its answer already, so each try waits only this long. */
const TIMEOUT_MS = 1000;
const SHORTEST_NAME = 3;

/** Yields jobs and is given their answers, so that it serves calls that block and calls that do not. */
type Steps<Result> = Generator<Job, Result, PackedAnswer | undefined>;

/** From the most exact to the least: the whole path, then its last part, then that without its extension. */
function spellingsOf(typed: string): string[] {
  const plain = typed.replace(/\{[^{}]*\}|\[[^\]]*\]|[*?]+/g, looksLikeGlob(typed) ? " " : "$&");
  const parts = plain.split(/[\\/]/).filter((part) => /[^\s.]/.test(part));
  const name = parts.at(-1) ?? "";
  const stem = name.replace(/(?<=.)\.[^.]*$/, "");
  // Of `src/*.py`, only the folder can be misspelt.
  const spellings = stem.trim() === "" ? [parts.slice(0, -1).join("/")] : [parts.join("/"), name, stem];
  return [...new Set(spellings)].filter(
    (it) => it.trim().length >= SHORTEST_NAME && it.length <= MAX_NAME_LENGTH,
  );
}

/** Files, or the folder above them where that is all that matches. */
export function* nearestTo(typed: string, { request, signal }: Job<SearchRequest>): Steps<string[]> {
  const timeoutMs = Math.min(request.timeoutMs, TIMEOUT_MS);
  for (const spelling of spellingsOf(isAbsolute(typed) ? relative(request.root, typed) : typed)) {
    const answer = yield {
      request: { ...request, kind: "fuzzy", globs: [], max: SUGGESTED, close: true, timeoutMs },
      patterns: [Buffer.from(spelling)],
      signal,
    };
    if (!answer) break;
    const { files, positions }: FuzzySummary = JSON.parse(answer.summary);
    const upToMatch = (file: string, at: number) =>
      file.slice(0, file.indexOf("/", positions[at]?.at(-1)) + 1 || undefined);
    if (files.length > 0) return [...new Set(files.map(upToMatch))];
  }
  return [];
}

export const describeNearest = (names: string[]) =>
  `the nearest ${names.length === 1 ? "is" : "are"} ${names.join(", ")}`;

function* adding<Outcome>(outcome: Outcome, job: Job<SearchRequest>): Steps<Outcome> {
  if (outcome instanceof RepoSearchError) {
    const { code, path, message } = outcome;
    if (code !== "not-found" || path === undefined || !job.request.paths.includes(path)) return outcome;
    const everywhere = { ...job.request, paths: [], types: [], typesNot: [], maxDepth: undefined };
    const names = yield* nearestTo(path, { ...job, request: everywhere });
    if (names.length === 0) return outcome;
    return new RepoSearchError(code, `${message}; ${describeNearest(names)}`, outcome) as Outcome;
  }
  const notices = (outcome as Partial<Report> | undefined)?.notices ?? [];
  const at = notices.findIndex(({ code }) => code === "no-file-selected");
  const glob = job.request.globs.find((it) => !it.startsWith("!"));
  const names = at >= 0 && glob ? yield* nearestTo(glob, job) : [];
  if (names.length > 0)
    notices.splice(at + 1, 0, {
      code: "nearest-files",
      message: `no name matches the glob; ${describeNearest(names)}`,
    });
  return outcome;
}

/** A suggestion that fails is left out, as it must not hide the answer. */
export async function runSteps<Result>(steps: Steps<Result>, engine: (job: Job) => Promise<PackedAnswer>) {
  let step = steps.next();
  while (!step.done) step = steps.next(await engine(step.value).catch(() => undefined));
  return step.value;
}

/** `outcome` is the result of `job`, or its error. Any but those two misses is returned as it is. */
export const withNearestNames = <Outcome>(
  outcome: Outcome,
  job: Job<SearchRequest>,
  engine: (job: Job) => Promise<PackedAnswer>,
) => runSteps(adding(outcome, job), engine);

export function withNearestNamesSync<Outcome>(outcome: Outcome, job: Job<SearchRequest>): Outcome {
  const steps = adding(outcome, job);
  let step = steps.next();
  while (!step.done) {
    try {
      step = steps.next(runJobSync(step.value));
    } catch {
      return outcome;
    }
  }
  return step.value;
}
