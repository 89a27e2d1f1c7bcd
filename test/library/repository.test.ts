import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { library, makeRepo, makeTree, programs, runNode } from "../support/index.ts";

const root = makeRepo({ a: "hit\n", b: "hit\n", c: "hit\n" });

it("answers before and after it is ready, and refuses once closed", async () => {
  const repo = await library.openRepository({ root, freshness: "sweep" });
  const early = await repo.search({ pattern: "hit" });
  await repo.ready();
  expect(await repo.search({ pattern: "hit" })).toMatchObject({
    matches: early.matches,
    stats: { engine: "index" },
  });
  expect(repo.status()).toMatchObject({
    health: "ready",
    freshness: "sweep",
    files: 3,
    maxMemoryBytes: 2 ** 29,
  });

  await repo.close();
  await repo.close();
  expect(repo.status().health).toBe("closed");
  await expect(repo.files()).rejects.toMatchObject({ code: "usage", message: "the repository is closed" });
});

it("lets a call deny more, but neither less nor elsewhere", async () => {
  const repo = await library.openRepository({ root, deny: ["a"] });
  expect((await repo.files({ deny: ["b", "!a"] })).files).toEqual(["c"]);
  await expect(repo.inventory({ paths: ["a"] })).rejects.toMatchObject({ code: "denied" });
  await expect(repo.files({ root: ".." } as never)).rejects.toMatchObject({ code: "usage" });
  await repo.close();
});

it("refuses bad options and a missing root", async () => {
  await expect(library.openRepository({ freshness: "lazy" } as never)).rejects.toMatchObject({
    code: "usage",
  });
  await expect(library.openRepository({ root: join(root, "gone") })).rejects.toMatchObject({
    code: "not-found",
  });
});

it("keeps the process alive until it is ready, and no longer", () => {
  const script = `import { openRepository } from ${JSON.stringify(pathToFileURL(programs.library))};
    const repo = await openRepository();
    await repo.ready();
    console.log(repo.status().health);`;
  expect(runNode(["--input-type=module", "-e", script], { cwd: root })).toEqual({
    status: 0,
    stdout: "ready\n",
    stderr: "",
  });
});

it("imports without its binary, and names the platform and the fix on first use", () => {
  const copy = join(makeTree({ "package.json": '{ "name": "repo-search" }', "dist/": "" }), "dist/index.cjs");
  copyFileSync(programs.library, copy);
  const script = `require(${JSON.stringify(copy)}).files().catch((error) => console.log(error.code, error.message))`;
  const expected = new RegExp(`^addon .*${process.platform}-${process.arch} is missing.*Reinstall`);
  expect(runNode(["-e", script], { cwd: root }).stdout).toMatch(expected);
});
