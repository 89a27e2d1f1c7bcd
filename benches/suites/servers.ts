import { megabytes, type Suite } from "../bench.ts";
import { rareIdentifiers } from "../corpora/draw.ts";
import { linux } from "../corpora/standard.ts";
import { anonymousMemory } from "../measure/process.ts";
import { median, timeCall } from "../measure/race.ts";
import { ripgrepAnswer } from "../tools/ripgrep.ts";
import { askMcp, connectMcp, controlHost } from "../tools/servers.ts";

const SERVERS = 8;

/** Many agents on one repository. */
export const servers: Suite = ({ corpus = linux, seed }) => [
  {
    name: "eight MCP servers start at once",
    async run() {
      const { root } = corpus;
      const queries = rareIdentifiers(corpus, seed, SERVERS).map((pattern) => ({ pattern }));
      const expected = queries.map((query) => ripgrepAnswer(root, query).keys);
      const started = performance.now();
      const starting = queries.map(async (query, at) => {
        const server = await connectMcp(root);
        const asked = performance.now();
        const text = await askMcp(server.client, query, false);
        const answered = performance.now();
        const missed = expected[at]?.find((key) => !text.includes(key.replace(/:\d+$/, "")));
        return { ...server, query, missed, sinceCall: answered - asked, sinceStart: answered - started };
      });
      try {
        const all = await Promise.all(starting);
        for (const { missed } of all) if (missed) throw new Error(`MCP misses ${missed}`);
        const { pid, repositories } = controlHost("servers", root, "start", "--wait");
        const built = performance.now() - started;
        const warm = [];
        for (const { client, query } of all) warm.push(await timeCall(() => askMcp(client, query, false)));
        const bytes = [pid, ...all.map((server) => server.pid)].map(anonymousMemory);
        const slowest = (times: number[]) => Math.max(...times) / 1000;
        return {
          times: { "index built": built, MCP: median(warm) },
          figures: [
            {
              value: slowest(all.map((each) => each.sinceCall)),
              unit: " s for the slowest first call",
              target: { atMost: 2 },
            },
            { value: slowest(all.map((each) => each.sinceStart)), unit: " s with the servers' start" },
            { value: repositories.length, unit: " index", target: { atMost: 1 } },
            megabytes(
              bytes.reduce((sum, each) => sum + each),
              "in all nine processes",
            ),
          ],
        };
      } finally {
        await Promise.allSettled(starting.map(async (server) => (await server).client.close()));
        controlHost("servers", root, "stop");
      }
    },
  },
];
