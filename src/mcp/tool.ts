import type { CallOptions } from "../options/types.ts";
import type { Arguments, Field } from "./fields.ts";
import type { Queries } from "./root.ts";

export interface Tool<Options extends CallOptions = CallOptions> extends Arguments {
  /** Claude Code cuts it at 2 KB. */
  description: string;
  run(queries: Queries, options: Options): Promise<string>;
}

export const PAGE_FIELDS: Record<string, Field> = {
  head_limit: { option: "max" },
  limit: { option: "max", unlisted: true },
  max_results: { option: "max", unlisted: true },
  offset: { option: "offset" },
  max_output_bytes: { option: "maxOutputBytes" },
};
