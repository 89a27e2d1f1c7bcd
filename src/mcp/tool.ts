import type { CallOptions } from "../options/types.ts";
import type { Arguments, Field } from "./fields.ts";
import { PAGE_OPTIONS, type PageOptions } from "./page.ts";
import type { Queries } from "./queries.ts";

export type ToolOptions = CallOptions & PageOptions;

export interface Tool<Options extends CallOptions = ToolOptions> extends Arguments {
  /** Claude Code cuts it at 2 KB. */
  description: string;
  run(queries: Queries, options: Options): Promise<string>;
}

/** What every tool takes. */
export const COMMON_OPTIONS = {
  ...PAGE_OPTIONS,
  cwd: {
    kind: "path",
    flags: [],
    help: "The folder that you work in, if you have moved to a subfolder or another git worktree. Paths start there",
  },
} as const;

export const COMMON_FIELDS: Record<string, Field> = {
  head_limit: { option: "max" },
  limit: { option: "max", unlisted: true },
  max_results: { option: "max", unlisted: true },
  offset: { option: "offset" },
  max_output_bytes: { option: "maxOutputBytes" },
  cwd: { option: "cwd" },
};
