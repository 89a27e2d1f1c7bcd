/** A sandbox such as Claude Code's mounts `/dev/null` over the names that a command must not write to. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { connect } from "../agents/support/mcp.ts";
import { makeRepo, programs } from "../support/index.ts";
import { hits } from "./helpers.ts";

const hasBubblewrap = spawnSync("bwrap", ["--dev-bind", "/", "/", "true"]).status === 0;

const MASKED = [".bashrc", ".gitmodules", ".ignore", "HEAD", "my keys/id.pem", "src/.mcp.json"];

// Without device access, opening such a file fails. With it, the file opens and is no regular one.
describe.skipIf(!hasBubblewrap).each(["--ro-bind", "--dev-bind"])("files masked by %s", (bind) => {
  function sandbox() {
    const root = makeRepo(hits("a", "my keys/id.pem", "src/b"));
    const masks = MASKED.flatMap((name) => [bind, "/dev/null", join(root, name)]);
    const node = ["--dev-bind", "/", "/", ...masks, process.execPath];
    const run = (...args: string[]) =>
      spawnSync("bwrap", [...node, ...args], { cwd: root, encoding: "utf8" });
    return { root, node, run };
  }

  test("are neither searched nor listed by the command, which exits 0", () => {
    const { run } = sandbox();
    for (const args of [["-l", "hit"], ["--files"], ["--files", "-u"]]) {
      const stderr = expect.stringContaining(`skipped: ${MASKED.length} special`);
      expect(run(programs.cli, ...args)).toMatchObject({ status: 0, stdout: "a\nsrc/b\n", stderr });
    }
    expect(run(programs.cli, "--inventory", "src").stdout).toBe(
      "src: directory, 2 entries\n  .mcp.json|\n  b\n",
    );
  });

  test("give the same answer from the library's scan and index", () => {
    const program = `(async (library) => {
      const repository = await library.openRepository();
      await repository.ready();
      const calls = [library, repository].flatMap((it) => [it.search({ pattern: "hit", mode: "files" }), it.files()]);
      console.log(JSON.stringify(await Promise.all(calls)));
      await repository.close();
    })(require(${JSON.stringify(programs.library)}))`;
    const answer = { files: ["a", "src/b"], incomplete: null, skipped: { special: MASKED.length } };
    const engines = ["scan", "scan", "index", "index"];
    expect(JSON.parse(sandbox().run("-e", program).stdout)).toMatchObject(
      engines.map((engine) => ({ ...answer, stats: { engine } })),
    );
  });

  test("are left out over MCP", async () => {
    const { root, node } = sandbox();
    const { answer } = await connect(root, {
      command: "bwrap",
      args: ["--die-with-parent", ...node, programs.ctl, "mcp"],
    });
    const text = `a\nsrc/b\nskipped: ${MASKED.length} special\n`;
    expect(await answer("files")).toBe(text);
    expect(await answer("search", { pattern: "hit", output_mode: "files_with_matches" })).toBe(text);
  });
});
