/** Replays, over MCP, the searches of agents that head a definition, and checks that the answer holds it whole. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { argvOfGrepTool, type Call, type GrepInput, readCalls, rowsMeant } from "../replay/calls.ts";
import { ripgrepPath } from "../tools/ripgrep.ts";
import { withMcp } from "../tools/servers.ts";
import type { Definition } from "./definition.ts";
import { go, python } from "./parsers/programs.ts";

const HELP = `npm run bench:sought -- <calls.jsonl> <folder>

The file and the folder are those of bench:replay. A call seeks a definition if its pattern has func, def, class or type,
and one of its rows is the head of a Go or Python definition whose whole name is in the pattern.`;

/** What Claude Code's Read gives of a file. */
const READ_LINES = 2000;
const KEYWORD = /\b(func|def|class|type)\b/;
const text = { type: "string" } as const;

/** A shell's grep as a call of the Grep tool. */
function asInput(args: string[]): GrepInput & object {
  const options = {
    A: { ...text, short: "A" },
    B: { ...text, short: "B" },
    C: { ...text, short: "C" },
    include: text,
  };
  const { values, positionals } = parseArgs({ args, options, strict: false });
  const [pattern = "", ...paths] = positionals;
  const flags = {
    "-A": values.A,
    "-B": values.B,
    "-C": values.C,
    "-i": values.i === true,
    glob: values.include,
  };
  return { pattern, paths, output_mode: values.l ? "files_with_matches" : "content", ...flags } as GrepInput;
}

function recordedBytes(call: Call & { kind: "Grep" | "grep" | "rg" }, cwd: string): number {
  const input: Record<string, unknown> = call.kind === "Grep" ? { ...call.input } : {};
  const context = ["-A", "-B", "-C"].flatMap((flag) => (input[flag] ? [flag, `${input[flag]}`] : []));
  const argv =
    call.kind === "Grep"
      ? [input.output_mode === "content" ? "-n" : "-l", ...context, ...argvOfGrepTool(call.input)]
      : call.argv;
  return spawnSync(call.kind === "grep" ? "grep" : ripgrepPath(), argv, {
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
  }).stdout.length;
}

const [file, folder] = process.argv.slice(2);
if (!file || !folder) throw new Error(HELP);
const calls = readCalls(file);
const tally = { calls: 0, served: 0, bytes: 0, recordedBytes: 0 };

for (const repo of new Set(calls.map((call) => call.repo))) {
  const root = resolve(join(folder, repo.replace("/", "+")));
  const seeking = calls.flatMap((call) => {
    if (call.repo !== repo || call.kind === "Glob") return [];
    const input = call.kind === "Grep" ? call.input : asInput(call.argv);
    if (!KEYWORD.test(input.pattern) || input.output_mode === "count") return [];
    const rows =
      call.kind === "Grep"
        ? rowsMeant("rg", argvOfGrepTool(input), root)
        : rowsMeant(call.kind, call.argv, root);
    return { call, input, rows: [...(rows ?? [])].map((row) => row.split(/:(?=\d+$)/) as [string, string]) };
  });
  const parsed = new Map<string, Definition[] | null | undefined>();
  for (const [extension, parse] of Object.entries({ ".go": go, ".py": python })) {
    const paths = [...new Set(seeking.flatMap(({ rows }) => rows.map(([path]) => path)))].filter((path) =>
      path.endsWith(extension),
    );
    const found = paths.length > 0 ? parse(paths.map((path) => join(root, path))) : [];
    for (const [at, path] of paths.entries()) parsed.set(path, found[at]);
  }

  await withMcp(root, async (client) => {
    for (const { call, input, rows } of seeking) {
      const words: string[] = input.pattern.replace(/\\\w/g, " ").match(/\w+/g) ?? [];
      const sought = rows.flatMap(([path, line]) => {
        const lines = readFileSync(join(root, path), "utf8").split("\n");
        const heads = (name: string) =>
          new RegExp(`^\\s*${KEYWORD.source} (\\(.*?\\) )?${name}\\b`).test(lines[Number(line) - 1] ?? "");
        const definition = parsed.get(path)?.find(([name, start, , end, isValue]) => {
          const bare = name.replace(/^.*\./, "");
          return (
            !isValue && start <= Number(line) && Number(line) <= end && words.includes(bare) && heads(bare)
          );
        });
        return definition ? { path, lines, definition } : [];
      });
      if (sought.length === 0) continue;
      const { content } = await client.callTool({ name: "search", arguments: { ...input } });
      const answer = content.map((part) => (part.type === "text" ? part.text : "")).join("");
      const shown = new Set(answer.split("\n").map((line) => line.replace(/^(\d+)[-:] /, "$1 ")));
      const isServed = sought.every(({ lines, definition: [name, start, , end] }) => {
        const isWhole = lines.slice(start - 1, end).every((line, at) => shown.has(`${start + at} ${line}`));
        return (
          isWhole ||
          new RegExp(`${name} ${start}-${end}\\].*too long|:${start}-${end} .*too long`).test(answer)
        );
      });
      const read = new Map(
        sought.map(({ path, lines }) => [path, Buffer.byteLength(lines.slice(0, READ_LINES).join("\n"))]),
      );
      tally.calls++;
      tally.served += Number(isServed);
      tally.bytes += Buffer.byteLength(answer);
      tally.recordedBytes +=
        recordedBytes(call as Parameters<typeof recordedBytes>[0], root) + ([...read.values()][0] ?? 0);
      if (!isServed) console.log(`not all of ${sought.length} whole: ${JSON.stringify(input)}`);
    }
  });
}

const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;
console.log(
  `${tally.served} of ${tally.calls} calls (${percent(tally.served, tally.calls)}) get every definition whole, or its outline (target: 95%)`,
);
console.log(
  `in ${percent(tally.bytes, tally.recordedBytes)} of the bytes of the recorded call and a read of its first file (target: a third)`,
);
