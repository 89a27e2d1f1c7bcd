import { type Case, indexOverScan, overBareNode, type Settings, type Suite, speedup } from "../bench.ts";
import type { Corpus } from "../corpora/corpus.ts";
import { linux } from "../corpora/standard.ts";
import { hold } from "../held.ts";
import { type Command, nodeCommand, runCommand, SCRATCH, timeCommand } from "../measure/process.ts";
import { type Contestant, race, timeCall } from "../measure/race.ts";
import { checkAgainstRipgrep, checkCli } from "../tools/agree.ts";
import { fffCanAnswer, timeFff, withFff } from "../tools/fff.ts";
import {
  ask,
  built,
  cli,
  keysOf,
  library,
  privateEnv,
  type Repository,
  withRepository,
} from "../tools/repo-search.ts";
import { askMcp, mcpCanAnswer, withHost, withMcp } from "../tools/servers.ts";
import { ugrep } from "../tools/ugrep.ts";
import { ALL_KINDS, type Kind, queryOf } from "./kinds.ts";
import { scanVersusRipgrep } from "./versus.ts";

async function openAll({ root }: Corpus) {
  const client = await hold<Parameters<typeof askMcp>[0]>((use) => withMcp(root, use));
  await hold<void>((use) => withHost(root, use));
  const repository = await hold<Repository>((use) => withRepository(root, "auto", use));
  const finder = await hold<Parameters<typeof timeFff>[0]>((use) => withFff(root, use));
  return { client, repository, finder };
}

function everyWay(
  { seed, runs }: Settings,
  corpus: Corpus,
  kind: Kind,
  open: () => ReturnType<typeof openAll>,
): Case {
  const headline = kind === "rare literal";
  return {
    name: kind,
    chart: headline ? "MCP call, round trip" : undefined,
    async run() {
      const { root } = corpus;
      const { client, repository, finder } = await open();
      const query = queryOf(kind, corpus, seed);
      const answer = await ask(repository, query);
      checkAgainstRipgrep(root, query, answer);
      checkCli(root, query, "scan");
      checkCli(root, query, answer.stats.engine === "index" ? "index" : "scan");

      const others: Record<string, Contestant> = {
        index: () => timeCall(() => ask(repository, query)),
        CLI: () => timeCommand(cli(root, query, "scan")),
        "CLI + host": () => timeCommand(cli(root, query, "index")),
      };
      const keys = keysOf(answer);
      if (mcpCanAnswer(query, keys.length)) {
        const firstFile = keys[0]?.replace(/:\d+$/, "") ?? "";
        if (!(await askMcp(client, query, true)).includes(firstFile))
          throw new Error(`MCP misses ${firstFile}`);
        others.MCP = () => timeCall(() => askMcp(client, query, false));
        others["MCP + definitions"] = () => timeCall(() => askMcp(client, query, true));
      }
      if (fffCanAnswer(query)) others.fff = () => timeFff(finder, query);
      const command = ugrep(root, query);
      if (command) others.ugrep = () => timeCommand(command);

      const times = await scanVersusRipgrep(root, query, runs, others);
      const mcp = { ...speedup(times, "MCP", "rg", 30), unit: "× rg over MCP" };
      return { times, figures: [...(headline ? [mcp] : []), indexOverScan(times)] };
    },
  };
}

function inventory({ runs }: Settings, corpus: Corpus, open: () => ReturnType<typeof openAll>): Case {
  return {
    name: "inventory of 100 files",
    async run() {
      const { root, files } = corpus;
      const { client } = await open();
      const paths = files.filter((_, index) => index % Math.ceil(files.length / 100) === 0);
      const argv = [process.execPath, built("repo-search.cjs"), "--inventory", ...paths];
      const times = await race(runs * 3, {
        scan: () => timeCall(() => library().inventory({ root, paths })),
        CLI: () => timeCommand({ argv, cwd: root, env: privateEnv("scan"), succeeds: [0] }),
        MCP: () => timeCall(() => client.callTool({ name: "inventory", arguments: { paths } })),
      });
      return { times, figures: [] };
    },
  };
}

function hookStartUp({ runs }: Settings): Case {
  const event = {
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: "repo-search x > out" },
  };
  const hook: Command = {
    argv: [process.execPath, built("repo-search-hook.cjs")],
    cwd: SCRATCH,
    input: JSON.stringify(event),
    succeeds: [0],
  };
  return {
    name: "hook start-up",
    async run() {
      if (!runCommand(hook).output.includes('"ask"')) throw new Error("the hook gave no decision");
      const times = await race(runs * 6, {
        CLI: () => timeCommand(hook),
        "node -e 0": () => timeCommand(nodeCommand("0", SCRATCH)),
      });
      return { times: { CLI: times.CLI ?? Number.NaN }, figures: [overBareNode(times, "CLI", 8)] };
    },
  };
}

/** Each kind of query through each interface, beside the peers that can answer it. */
export const interfaces: Suite = (settings) => {
  const corpus = settings.corpus ?? linux;
  let opened: ReturnType<typeof openAll> | undefined;
  const open = () => {
    opened ??= openAll(corpus);
    return opened;
  };
  const kinds = ALL_KINDS.map((kind) => everyWay(settings, corpus, kind, open));
  return [...kinds, inventory(settings, corpus, open), hookStartUp(settings)];
};
