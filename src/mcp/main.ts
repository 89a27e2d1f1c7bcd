import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { debug, logging } from "../debug.ts";
import { SharedIndexes } from "../host/shared.ts";
import { EXIT } from "../output/exit.ts";
import { projectHasServer } from "../settings/project-setup.ts";
import { projectAt, projectUnlessHome } from "./project.ts";
import { createIdleServer, createServer } from "./server.ts";

/** Returns once it is serving. The process then lives until the client closes its input. */
export async function runMcp(args: string[]): Promise<number> {
  const { root, plugin } = parseArgs({
    args,
    options: { root: { type: "string" }, plugin: { type: "boolean" } },
  }).values;
  // The streams are named because the SDK's default import of `process` does not survive bundling.
  const transport = new StdioServerTransport(process.stdin, process.stdout);
  const isSpare = plugin && projectHasServer(process.env);
  serveStdio(isSpare ? createIdleServer : prepareServer(root), { transport });
  return EXIT.complete;
}

function prepareServer(root: string | undefined) {
  const project =
    root === undefined
      ? projectUnlessHome(resolve(process.env.CLAUDE_PROJECT_DIR || "."))
      : projectAt(resolve(root), true);
  const indexes = new SharedIndexes();
  if (project) indexes.warm(project.root);
  process.stdin.once("close", () => indexes.close());
  const engine = process.env.REPO_SEARCH_DEBUG ? logging(indexes.engine, debug) : indexes.engine;
  return () => createServer({ project, engine });
}
