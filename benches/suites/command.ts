import { type Case, type Settings, type Suite, speedup } from "../bench.ts";
import type { Corpus } from "../corpora/corpus.ts";
import { rareIdentifiers } from "../corpora/draw.ts";
import { go, linux, rustc, tiny } from "../corpora/standard.ts";
import { type Command, runCommand, timeCommand } from "../measure/process.ts";
import { median, race, summarize } from "../measure/race.ts";
import { checkAgainstRipgrep } from "../tools/agree.ts";
import { type Answer, cli, keysOf, launcher } from "../tools/repo-search.ts";
import { ripgrep } from "../tools/ripgrep.ts";
import { withHost } from "../tools/servers.ts";
import { type Tgrep, tgrepKeys, withTgrep } from "../tools/tgrep.ts";

const TARGETS: Record<string, { rg?: number; tgrep?: number }> = {
  linux: { rg: 80, tgrep: 2 },
  rustc: { tgrep: 2 },
  go: { rg: 12 },
  tiny: { rg: 1.5 },
};

/**
 * Times the first asking of a word, so that no tool has its answer cached, and then checks the answers. Ripgrep runs
 * before each tool, so that each finds the CPU's caches as cold as after any other work.
 */
async function askOnce(root: string, pattern: string, tgrep?: Tgrep) {
  const query = { pattern };
  const cold = (command: Command) => () => {
    timeCommand(ripgrep(root, query));
    return timeCommand(command);
  };
  const times = await race(1, {
    launcher: cold(launcher(root, query)),
    ...(tgrep && { tgrep: cold(tgrep(pattern)) }),
    "CLI + host": cold(cli(root, query, "index")),
  });
  const answer: Answer = JSON.parse(runCommand(launcher(root, query, "--json")).output);
  if (answer.stats.engine !== "index") throw new Error("the launcher did not answer from the index");
  checkAgainstRipgrep(root, query, answer);
  // Tgrep leaves out hidden files and those over 1 MB. A word that occurs there is no fair race.
  const agrees = !tgrep || `${tgrepKeys(tgrep(pattern)).sort()}` === `${keysOf(answer).sort()}`;
  return agrees ? [times] : [];
}

function rareName({ seed, runs }: Settings, corpus: Corpus): Case {
  return {
    name: `a rare name on ${corpus.name}`,
    chart: corpus === linux ? "launcher through the index host" : undefined,
    async run() {
      const { root, name } = corpus;
      const words = rareIdentifiers(corpus, seed, 3 * runs);
      // Before the servers start, as their watches slow every open of a file.
      const rg = await race(runs, { rg: () => timeCommand(ripgrep(root, { pattern: words[0] ?? "" })) });
      const rounds = await withHost(root, () =>
        withTgrep(root, async (tgrep) => {
          const fair = [];
          for (const word of words) fair.push(...(await askOnce(root, word, tgrep)));
          return fair;
        }),
      );
      if (rounds.length === 0) throw new Error("tgrep's answers differ for every word");
      const times = { ...summarize(rounds, median), ...rg };
      const peers = (["rg", "tgrep"] as const).filter((peer) => peer in times);
      return { times, figures: peers.map((peer) => speedup(times, "launcher", peer, TARGETS[name]?.[peer])) };
    },
  };
}

/** The native command with the host up, from the start of its process to its end. */
export const command: Suite = (settings) =>
  (settings.corpus ? [settings.corpus] : [linux, rustc, go, tiny]).map((corpus) =>
    rareName(settings, corpus),
  );
