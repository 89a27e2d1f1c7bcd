/** Replays searches that agents made, unchanged, and compares the rows with ripgrep's and grep's. */
import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import { type Answer, built, privateEnv } from "../tools/repo-search.ts";
import { withMcp } from "../tools/servers.ts";
import { argvOfGrepTool, type GrepInput, type Rows, readCalls, rowsMeant, tidy } from "./calls.ts";

const HELP = `npm run bench:replay -- <calls.jsonl> <folder>

Each line is {"repo", "kind": "Grep", "input"}, replayed over MCP, or {"repo", "kind": "grep" or "rg", "argv"},
replayed as a command. The folder holds each repository's work tree as <owner>+<name>.`;

async function overMcp(client: Client, input: GrepInput): Promise<Rows | undefined> {
  const { content, isError } = await client.callTool({ name: "search", arguments: { ...input } });
  const [{ text }] = content as unknown as [{ text: string }];
  if (isError) return undefined;
  const holdsLines = (input.output_mode ?? "content") === "content";
  const keys = new Set<string>();
  let file = "";
  // Whatever follows "no matches" is labelled as not exact.
  for (const line of text.startsWith("no matches") ? [] : text.split("\n")) {
    const row = /^(\d+): /.exec(line);
    if (row) keys.add(`${file}:${row[1]}`);
    else if (/^[^\s]+$/.test(line) && !/^(--|\d+-)$/.test(line)) file = line.replace(/:\d+$/, "");
    if (file && !holdsLines) keys.add(file);
  }
  return { keys, holdsLines, isCut: /^INCOMPLETE \(max-/m.test(text) || input.offset !== undefined };
}

function asCommand(argv: string[], cwd: string): Rows | undefined {
  const { stdout } = spawnSync(process.execPath, [built("repo-search.cjs"), "--json", ...argv], {
    cwd,
    env: privateEnv("scan"),
    encoding: "utf8",
    maxBuffer: 1 << 28,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const { matches, counts, files, incomplete }: Answer = JSON.parse(stdout);
  const keys =
    matches?.map(({ file, line }) => `${file}:${line}`) ?? counts?.map(({ file }) => file) ?? files;
  return (
    keys && { keys: new Set(keys.map(tidy)), holdsLines: matches !== undefined, isCut: incomplete !== null }
  );
}

/** A cut answer is right if it has rows, and only rows that were meant. */
function compare(lines: Set<string>, got: Rows | undefined) {
  const meant = got?.holdsLines ? lines : new Set([...lines].map((key) => key.replace(/:\d+$/, "")));
  const keys = [...(got?.keys ?? [])];
  const hasOthers = keys.some((key) => !meant.has(key));
  const isWhole = keys.length === meant.size || (got?.isCut === true && keys.length > 0);
  return {
    hasOthers,
    isRight: !hasOthers && isWhole,
    detail: `${meant.size} meant, ${got?.keys.size ?? "no"} given`,
  };
}

const [file, folder] = process.argv.slice(2);
if (!file || !folder) throw new Error(HELP);
const calls = readCalls(file);
const tallies = {
  MCP: { calls: 0, withRows: 0, right: 0, others: 0 },
  shell: { calls: 0, withRows: 0, right: 0, others: 0 },
};

for (const repo of new Set(calls.map((call) => call.repo))) {
  const root = resolve(join(folder, repo.replace("/", "+")));
  await withMcp(root, async (client) => {
    for (const call of calls) {
      if (call.repo !== repo || call.kind === "Glob") continue;
      const isTool = call.kind === "Grep";
      const meant = isTool
        ? rowsMeant("rg", argvOfGrepTool(call.input), root)
        : rowsMeant(call.kind, call.argv, root);
      if (!meant) continue;
      const got = isTool ? await overMcp(client, call.input) : asCommand(call.argv, root);
      const { isRight, hasOthers, detail } = compare(meant, got);
      const tally = tallies[isTool ? "MCP" : "shell"];
      tally.calls++;
      tally.withRows += Number(meant.size > 0);
      tally.right += Number(meant.size > 0 && isRight);
      tally.others += Number(hasOthers);
      if (!isRight) console.log(`${detail}: ${JSON.stringify(isTool ? call.input : call.argv)}`);
    }
  });
}

const share = (part: number, whole: number) => `${part} of ${whole} (${((100 * part) / whole).toFixed(2)}%)`;
for (const [way, { calls, withRows, right, others }] of Object.entries(tallies)) {
  console.log(`${way}: ${share(right, withRows)} calls with rows get those rows (target: at least 99.5%)`);
  console.log(`${way}: ${share(others, calls)} calls get other rows (target: at most 0.3%)`);
}
