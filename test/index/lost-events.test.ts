import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { hits, numbered } from "../engine/helpers.ts";
import { inChild } from "../faults/child.ts";
import { makeRepo } from "../support/index.ts";
import { hasFileEvents } from "./helpers.ts";

/** A user namespace has inotify limits of its own, so lowering one there touches nothing else. */
const limited = (limit: string, value: number) => [
  "unshare",
  "--user",
  "--map-root-user",
  "sh",
  "-c",
  `echo ${value} > /proc/sys/user/${limit} && exec "$@"`,
  "sh",
];

const [unshare = "", ...probe] = limited("max_inotify_watches", 1);
const canLimit = hasFileEvents && spawnSync(unshare, [...probe, "true"]).status === 0;

test.runIf(hasFileEvents)("a write that an overflowing event queue dropped is seen", async () => {
  const root = makeRepo({ "noise/a": "", "noise/b": "", "quiet/edited": "before\n" });
  const seen = await inChild({ root }, async ({ library, require }, { root }) => {
    const repository = await library.openRepository({ root });
    await repository.ready();
    const { freshness } = repository.status();
    // While this process is stopped, nothing drains its queue.
    const flood = `
      const fs = require("node:fs");
      process.kill(process.ppid, "SIGSTOP");
      try {
        const capacity = Number(fs.readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"));
        const files = ["noise/a", "noise/b"].map((name) => fs.openSync(name, "w"));
        for (let event = 0; event < capacity + 1000; event++) fs.writeSync(files[event % 2], "x", 0);
        fs.writeFileSync("quiet/edited", "afterwards");
        fs.mkdirSync("quiet/new");
        fs.writeFileSync("quiet/new/added", "afterwards");
      } finally {
        process.kill(process.ppid, "SIGCONT");
      }`;
    require("node:child_process").execFileSync(process.execPath, ["-e", flood], { cwd: root });
    const first = await repository.search({ pattern: "afterwards", mode: "files" });
    require("node:fs").writeFileSync(`${root}/quiet/new/added`, "later still");
    const second = await repository.search({ pattern: "later still", mode: "files" });
    return { freshness, first: first.files, second: second.files };
  });
  expect(seen).toEqual({
    freshness: "events",
    first: ["quiet/edited", "quiet/new/added"],
    second: ["quiet/new/added"],
  });
});

test.runIf(canLimit).each([
  { when: "no watcher can be made", limit: "max_inotify_instances", value: 0, existing: 40 },
  { when: "watches run out in the first build", limit: "max_inotify_watches", value: 20, existing: 40 },
  { when: "watches run out later", limit: "max_inotify_watches", value: 20, existing: 1 },
])("when $when, it sweeps, says why and stays fresh", async ({ limit, value, existing }) => {
  const names = numbered(40, (n) => `d${n}/f`);
  const root = makeRepo(hits(...names.slice(0, existing)));
  const { answers, status } = await inChild(
    { root, names },
    async ({ library, require }, { root, names }) => {
      const fs = require("node:fs");
      const repository = await library.openRepository({ root });
      await repository.ready();
      const answers = [];
      for (const pattern of ["first_round", "second_round"]) {
        for (const name of names) {
          fs.mkdirSync(`${root}/${name.slice(0, -2)}`, { recursive: true });
          fs.writeFileSync(`${root}/${name}`, pattern);
        }
        answers.push((await repository.search({ pattern, mode: "files" })).files);
        // New folders are scanned until the background work tries to watch them.
        for (let wait = 0; wait < 1000 && repository.status().freshness === "events"; wait++) {
          await require("node:timers/promises").setTimeout(10);
        }
      }
      return { answers, status: repository.status() };
    },
    limited(limit, value),
  );
  expect(answers).toEqual([names, names]);
  expect(status).toMatchObject({ health: "ready", freshness: "sweep", reason: expect.any(String) });
});
