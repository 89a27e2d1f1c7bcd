import { setTimeout } from "node:timers/promises";
import { getHeapStatistics } from "node:v8";
import { withEdits } from "../corpora/edits.ts";
import { ask, withRepository } from "../tools/repo-search.ts";
import type { IndexMemory, Workload } from "./index-memory.ts";
import { anonymousMemory } from "./process.ts";

const SETTLE_MS = 3000;

const root = process.cwd();
const { steps, words }: Workload = JSON.parse(process.argv[2] ?? "");

/** Leaves out V8's heap, which grows and shrinks by its own rules, but for what is live in it. */
function used(): number {
  globalThis.gc?.();
  const { total_physical_size, used_heap_size } = getHeapStatistics();
  return anonymousMemory(process.pid) - total_physical_size + used_heap_size;
}

await setTimeout(SETTLE_MS);
const idle = used();
const memory = await withEdits(root, (edit) =>
  withRepository(root, "auto", async (repository): Promise<IndexMemory> => {
    const work = async (count: number) => {
      for (let step = 0; step < count; step++) {
        await ask(repository, { pattern: edit() });
        await ask(repository, { pattern: words[step % words.length] ?? "", first: 200 });
      }
      // Two snapshots are alive while the last edit is being indexed.
      await setTimeout(SETTLE_MS);
      return used() - idle;
    };
    return { opened: await work(0), early: await work(steps * 0.2), late: await work(steps * 0.8) };
  }),
);
console.log(JSON.stringify(memory));
