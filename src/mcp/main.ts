import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { boundaryOf, runJob } from "../native/calls.ts";
import type { NativeIndex } from "../native/contract.ts";
import { openIndex } from "../native/warm-index.ts";
import { EXIT } from "../output/exit.ts";
import type { Engine } from "../query/search.ts";
import { projectAt, projectUnlessHome } from "./project.ts";
import { createServer } from "./server.ts";

/** Returns once it is serving. The process then lives until the client closes its input. */
export async function runMcp(args: string[]): Promise<number> {
  const { root } = parseArgs({ args, options: { root: { type: "string" } } }).values;
  const project =
    root === undefined
      ? projectUnlessHome(resolve(process.env.CLAUDE_PROJECT_DIR || "."))
      : projectAt(resolve(root));
  if (project) indexOf(project.root);
  const engine: Engine = (job) => runJob(job, indexOf(job.request.root));
  // The streams are named because the SDK's default import of `process` does not survive bundling.
  const transport = new StdioServerTransport(process.stdin, process.stdout);
  serveStdio(() => createServer({ project, engine }), { transport });
  return EXIT.complete;
}

const indexes = new Map<string, NativeIndex>();

function indexOf(folder: string): NativeIndex {
  for (const [top, index] of indexes) if (!existsSync(top) && indexes.delete(top)) index.close();
  const boundary = boundaryOf(folder);
  const index = indexes.get(boundary) ?? openIndex(boundary);
  indexes.set(boundary, index);
  return index;
}
