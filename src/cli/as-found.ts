/** Prints the rows of a slow search as they are found, so that a reader sees them early and `| head` ends it. */
import { type Job, patternsOf } from "../native/calls.ts";
import type { Parcel, SearchRequest } from "../native/contract.ts";
import type { Engine } from "../query/search.ts";
import { unpackRows } from "../results/search.ts";
import { SearchPrinter } from "./present.ts";
import { type Audience, printsEveryRow } from "./sized.ts";

/** The header counts the entries, which takes the whole search. So the first rows wait this long for its end. */
const HEADER_WAITS_MS = 150;

export interface AsFound {
  engine: Engine;
  /** Is there once rows have been printed. It has then printed them all by the time that the engine answers. */
  printer?: SearchPrinter;
}

export function printingAsFound(engine: Engine, audience: Audience): AsFound {
  const { context, invocation } = audience;
  const { display } = invocation;
  let mayPrint: boolean | undefined;

  function listenTo(request: SearchRequest, patterns: Uint8Array[]): Job["onRows"] {
    let firstAt: number | undefined;
    const held: Parcel[] = [];
    let printer: SearchPrinter | undefined;
    return (parcel) => {
      if (parcel) held.push(parcel);
      if (!asFound.printer) {
        if (held.length === 0 || parcel?.summary !== undefined) return;
        firstAt ??= Date.now();
        printer ??= new SearchPrinter(request.mode === "matches", display, context);
        if (printer.isFramed && Date.now() - firstAt < HEADER_WAITS_MS) return;
        mayPrint ??= printsEveryRow(audience);
        if (!mayPrint) return;
        asFound.printer = printer;
        if (printer.isFramed) printer.header({ pattern: digestOf(patterns) });
      }
      for (const each of held.splice(0))
        asFound.printer.rows(unpackRows(each, request), each.summary !== undefined);
    };
  }

  const asFound: AsFound = {
    engine(job) {
      const { request } = job;
      if (display.json || request.kind !== "search" || asFound.printer) return engine(job);
      return engine({ ...job, onRows: listenTo(request, patternsOf(job)) });
    },
  };
  return asFound;
}

/** As the engine's summary will give it. */
function digestOf(patterns: Uint8Array[]) {
  const joined = Buffer.concat(patterns.flatMap((pattern) => [Buffer.of(0), pattern])).subarray(1);
  const digest = process.getBuiltinModule("node:crypto").hash("sha256", joined).slice(0, 16);
  return { digest, bytes: joined.length };
}
