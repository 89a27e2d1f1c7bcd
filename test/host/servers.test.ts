/** MCP servers and commands share one index for a repository. */
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { announce, createHostFolder, findHost } from "../../src/host/record.ts";
import { connect } from "../agents/support/mcp.ts";
import { cliJson, git, makeRepo, onWindows, scratchFolder } from "../support/index.ts";
import { hostStatus, isRunning, startHost } from "./support.ts";

const root = makeRepo({ a: "hit\n" });
git(root, "add", ".");
git(root, "commit", "--quiet", "--message=first");

const SOON = { timeout: 20_000 };
const indexedRoots = () => hostStatus().repositories.map((each) => each.root);
const untilReady = () =>
  expect.poll(hostStatus, SOON).toMatchObject({ repositories: [{ root, health: "ready" }] });

type Server = Awaited<ReturnType<typeof connect>>;
const expectHit = async (server: Server) =>
  expect(await server.answer("search", { pattern: "hit" })).toContain("1: hit");

it("gives eight servers and the command one index in one host", async () => {
  const servers = await Promise.all(Array.from({ length: 8 }, () => connect(root)));
  await Promise.all(servers.map(expectHit));
  await untilReady();
  expect(cliJson(root, ["hit"]).json.stats.engine).toBe("index");

  writeFileSync(join(root, "a"), "hit\nfresh\n");
  const patterns = servers.flatMap(() => ["hit", "fresh"]);
  const answers = await Promise.all(
    patterns.map((pattern, at) => servers[at >> 1]?.answer("search", { pattern })),
  );
  expect(answers).toEqual(
    patterns.map((word) => expect.stringContaining(word === "hit" ? "1: hit" : "2: fresh")),
  );
});

it("carries on when the host is killed, and starts another", async () => {
  const server = await connect(root);
  await untilReady();
  const { pid } = hostStatus();
  process.kill(pid, "SIGKILL");
  await expectHit(server);
  await expectHit(server);
  await untilReady();
  expect(hostStatus().pid).not.toBe(pid);
});

it.skipIf(onWindows)("carries on when the host is frozen, and replaces it", async () => {
  const server = await connect(root);
  await untilReady();
  const { pid } = hostStatus();
  process.kill(pid, "SIGSTOP");
  try {
    await expectHit(server);
    await expectHit(server);
    await expect.poll(() => findHost()?.pid ?? pid, SOON).not.toBe(pid);
  } finally {
    process.kill(pid, "SIGCONT");
  }
  await expect.poll(() => isRunning(pid), SOON).toBe(false);
  await untilReady();
});

it("indexes a worktree that is searched, and frees the index once it is gone", async () => {
  const server = await connect(root);
  const worktree = join(scratchFolder(), "feature");
  git(root, "worktree", "add", "--quiet", worktree);
  await untilReady();
  await server.answer("search", { pattern: "hit", cwd: worktree });
  expect(indexedRoots()).toEqual([root, worktree]);
  git(root, "worktree", "remove", worktree);
  await expect.poll(indexedRoots, SOON).toEqual([root]);
});

it("leaves alone a host whose git settings differ, and answers by its own", async () => {
  const { pid } = startHost(makeRepo());
  const settings = makeRepo({ "git/ignore": "b\n" });
  const tree = makeRepo({ a: "hit\n", b: "hit\n" });
  const server = await connect(tree, { env: { XDG_CONFIG_HOME: settings } });
  expect(await server.answer("files")).not.toMatch(/^b$/m);
  expect(await server.answer("files")).toMatch(/^a$/m);
  expect(hostStatus().pid).toBe(pid);
  expect(indexedRoots()).not.toContain(tree);
});

it.each([
  ["replaces an older", "0.0.0+0", false],
  ["keeps a newer", "999.0.0+1", true],
])("%s host", async (_, version, isKept) => {
  const { pid } = startHost(root);
  announce({ ...(findHost() ?? expect.fail()), version });
  await expectHit(await connect(root));
  await expect.poll(() => findHost()?.version === version, SOON).toBe(isKept);
  await expect.poll(() => isRunning(pid), SOON).toBe(isKept);
});

it.skipIf(onWindows)("answers where no host can be started", async () => {
  const folder = createHostFolder();
  chmodSync(folder, 0o777);
  try {
    await expectHit(await connect(root));
  } finally {
    chmodSync(folder, 0o700);
  }
  expect(findHost()).toBeUndefined();
});
