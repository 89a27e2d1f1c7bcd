/** The rules in force for one call, and what the answer says about those that applied. */
import { relative } from "node:path";
import { RepoSearchError } from "../errors.ts";
import type { Coverage } from "../native/contract.ts";
import { plural } from "../quantities.ts";
import type { Engine } from "../query/search.ts";
import type { Notice } from "../results/types.ts";
import { isWithin } from "../settings/folders.ts";
import type { Rule, RuleGroup } from "./rule.ts";

/** In `Place.deny`, this ends the reach of the exceptions before it. */
const END_OF_GROUP: Rule = { glob: "!", source: "" };

export class Withholding {
  /** As `Place.deny`. */
  readonly deny: string[];
  readonly #rules: Rule[];
  readonly #folder: string;
  /** By rule, the most entries that any one job of the call left out. */
  readonly #counts = new Map<Rule, number>();

  constructor(groups: RuleGroup[], folder: string) {
    this.#rules = groups.flatMap((group, at) => (at === 0 ? group : [END_OF_GROUP, ...group]));
    this.deny = this.#rules.map(({ glob }) => glob);
    this.#folder = folder;
  }

  /** The same engine, with note taken of what it leaves out. */
  watch(engine: Engine): Engine {
    if (this.deny.length === 0) return engine;
    return async (job) => {
      const answer = await engine(job);
      for (const [at, count] of Object.entries((JSON.parse(answer.summary) as Coverage).deniedBy)) {
        const rule = this.#rules[Number(at)] as Rule;
        this.#counts.set(rule, Math.max(count, this.#counts.get(rule) ?? 0));
      }
      return answer;
    };
  }

  /** One for each file whose rules have left something out. */
  notices(): Notice[] {
    return this.#describe(this.#counts);
  }

  /** What `notices` could come to, for a caller that has to leave room before it knows. */
  longestNotices(): Notice[] {
    return this.#describe(this.#rules.filter((rule) => rule !== END_OF_GROUP).map((rule) => [rule, 1e6]));
  }

  /** Adds whose rule it was to the error for a denied path. Any other error is returned as it is. */
  explain(error: unknown): unknown {
    const rule = error instanceof RepoSearchError && error.rule !== undefined && this.#rules[error.rule];
    return rule
      ? new RepoSearchError(error.code, `${error.message}; it is ${this.#reason(rule)}`, error)
      : error;
  }

  #describe(counts: Iterable<[Rule, number]>): Notice[] {
    const totals = new Map<string, number>();
    for (const [rule, count] of counts) {
      const reason = this.#reason(rule);
      totals.set(reason, count + (totals.get(reason) ?? 0));
    }
    return [...totals].map(([reason, count]) => ({
      code: "withheld",
      message: `${plural(count, "entry", "entries")} ${reason}`,
    }));
  }

  #reason({ source, asks }: Rule): string {
    const file = isWithin(this.#folder, source) ? relative(this.#folder, source) : source;
    return asks
      ? `withheld by an ask rule in ${file}; your own Read tool can ask the user for a file`
      : `withheld by ${file}`;
  }
}
