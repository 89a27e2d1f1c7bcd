import { readdirSync, readFileSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { expect, onTestFinished } from "vitest";
import type { Repository, RepositoryOptions, SearchOptions } from "../../src/index.ts";
import { onLinux } from "../engine/helpers.ts";
import { library } from "../support/index.ts";

export const FRESHNESS = ["auto", "sweep"] as const;

/** The index does not trust a timestamp younger than this, so only older files put its records to the test. */
export const SETTLE_MS = 30;

/** ext4, tmpfs, Btrfs, XFS, F2FS, ZFS, bcachefs and overlayfs. */
const LOCAL_FILE_SYSTEMS = [
  0xef53, 0x01021994, 0x9123683e, 0x58465342, 0xf2f52010, 0x2fc12fc1, 0xca451a4e, 0x794c7630,
];

/** Whether scratch folders lie where the index must use file events. */
export const hasFileEvents = onLinux && LOCAL_FILE_SYSTEMS.includes(statfsSync(tmpdir()).type);

/** A repository whose index is built. It is closed when the test ends. */
export async function openReady(root: string, options: RepositoryOptions = {}): Promise<Repository> {
  const repository = await library.openRepository({ root, ...options });
  onTestFinished(() => repository.close());
  await repository.ready();
  return repository;
}

/**
 * Asks the repository first, so that it gets no time to catch up, then checks its whole answer against a scan's.
 * With no pattern, it lists files.
 */
export async function expectScansAnswer(repository: Repository, root: string, options: SearchOptions) {
  const lists = options.pattern === undefined;
  const outcome = (call: Promise<{ stats: { engine: string } }>) =>
    call.then(
      ({ stats, ...answer }) => ({ answer, engine: stats.engine }),
      ({ code, message }) => ({ answer: { code, message }, engine: undefined }),
    );
  const warm = await outcome(lists ? repository.files(options) : repository.search(options));
  const scan = await outcome(
    lists ? library.files({ root, ...options }) : library.search({ root, ...options }),
  );
  expect(warm.answer, JSON.stringify(options)).toEqual(scan.answer);
  return warm;
}

/** The files that hold `hit`, by the index, which must be what answers. */
export async function indexedHits(repository: Repository, pattern = "hit"): Promise<string[]> {
  const { files, stats, incomplete } = await repository.search({ pattern, mode: "files" });
  expect({ engine: stats.engine, incomplete }).toEqual({ engine: "index", incomplete: null });
  return files;
}

/** How many inotify watches this process holds. */
export function watchCount(): number {
  const describe = (descriptor: string) => {
    try {
      return readFileSync(`/proc/self/fdinfo/${descriptor}`, "utf8");
    } catch {
      return ""; // The listing's own descriptor.
    }
  };
  return readdirSync("/proc/self/fdinfo").flatMap((name) => describe(name).match(/^inotify /gm) ?? []).length;
}
