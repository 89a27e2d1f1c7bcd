import type { Repository } from "../library/repository.ts";
import type { CallOptions } from "../options/types.ts";
import type { Arguments, Field } from "./fields.ts";

export interface Tool<Options extends CallOptions = CallOptions> extends Arguments {
  /** Claude Code cuts it at 2 KB. */
  description: string;
  run(repository: Repository, options: Options): Promise<string>;
}

export const PAGE_FIELDS: Record<string, Field> = {
  head_limit: { option: "max" },
  offset: { option: "offset" },
  max_output_bytes: { option: "maxOutputBytes" },
};
