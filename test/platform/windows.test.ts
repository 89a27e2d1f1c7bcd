import { closeSync, openSync, symlinkSync, writeFileSync, writeSync } from "node:fs";
import { join, parse } from "node:path";
import { describe, expect, it } from "vitest";
import { cliJson, library, makeRepo, makeTree, onWindows, onWine } from "../support/index.ts";

const found = (root: string, options: object = {}) =>
  library.searchSync({ pattern: "hit", root, ...options }).matches.map(({ file }) => file);
const refusal = (root: string, ...args: string[]) => cliJson(root, args).json.error?.code;

describe.runIf(onWindows)("on Windows", () => {
  const tree = { "src/deep/a.ts": "hit", "src/b.md": "hit", "app/[id].ts": "hit" };

  it("takes a path with either slash, a drive in either case, or a verbatim prefix", () => {
    const root = makeRepo(tree);
    const absolute = join(root, "src", "deep");
    const lowerDrive = absolute.replace(/^./, (drive) => drive.toLowerCase());
    const [driveless, verbatim] = [absolute.slice(2), `\\\\?\\${absolute}`];
    for (const path of [".\\src\\deep\\", "app\\..\\src/deep", absolute, lowerDrive, driveless, verbatim]) {
      expect(found(root, { paths: [path] }), path).toEqual(["src/deep/a.ts"]);
    }
    expect(found(verbatim)).toEqual(["a.ts"]);
  });

  it("takes backslashes in globs and deny rules as separators, but for an escaped bracket", () => {
    const root = makeRepo(tree);
    expect(found(root, { globs: ["src\\**\\*.ts"] })).toEqual(["src/deep/a.ts"]);
    expect(found(root, { globs: ["\\[id\\].ts"] })).toEqual(["app/[id].ts"]);
    for (const rule of ["src\\deep", join(root, "src", "deep"), "SRC/Deep"]) {
      expect(found(root, { deny: [rule] }), rule).toEqual(["app/[id].ts", "src/b.md"]);
    }
  });

  it("refuses the top of the drive, another drive, a share and a device", () => {
    const root = makeRepo(tree);
    const outside = [parse(root).root, "..\\", "B:\\a", "B:a", "\\\\localhost\\none\\a", "\\\\.\\pipe\\none"];
    for (const path of outside) {
      expect(refusal(root, "hit", path), path).toBe("outside-boundary");
      expect(refusal(root, "--inventory", path), path).toBe("outside-boundary");
    }
    expect(refusal(root, "--pattern-file", "\\\\localhost\\none\\a")).toBe("outside-boundary");
  });

  const awkward = [`${`${"d".repeat(50)}/`.repeat(8)}a.txt`, "dot."];
  const makeAwkward = () => makeRepo(Object.fromEntries(awkward.map((path) => [path, "hit"])));

  it("walks to a path far over 260 characters, and to a name that ends in a dot", () => {
    expect(found(makeAwkward())).toEqual(awkward);
  });

  it.skipIf(onWine)("takes those as targets too", () => {
    expect(found(makeAwkward(), { paths: awkward })).toEqual(awkward);
  });

  it("takes a reserved name for a file, never for a device", async () => {
    const root = makeRepo();
    expect(refusal(root, "hit", "con")).toBe("not-found");
    expect(refusal(root, "--pattern-file", "nul")).toBe("not-found");
    const names = ["aux.c", "con", "nul"];
    for (const name of names) writeFileSync(`\\\\?\\${root}\\${name}`, "hit");
    expect(found(root)).toEqual(names);
    expect(found(root, { paths: names })).toEqual(names);
    const { results } = await library.inventory({ root, paths: names, contents: true });
    expect(results.map(({ contents }) => contents)).toEqual(names.map(() => "hit"));
  });

  it("does not reach a denied file through a stream or a trailing dot", () => {
    const root = makeRepo({ "key.pem": "hit" });
    for (const path of ["key.pem::$DATA", "key.pem.", "key.pem ", "KEY.PEM"]) {
      expect(() => found(root, { paths: [path], deny: ["key.pem"] }), path).toThrow(library.RepoSearchError);
    }
  });

  it("reads a file that another program has open for writing", () => {
    const root = makeRepo();
    const writer = openSync(join(root, "a.log"), "w");
    writeSync(writer, "hit");
    expect(found(root)).toEqual(["a.log"]);
    closeSync(writer);
  });

  it.skipIf(onWine)("does not follow a junction or read an alternate stream", () => {
    const root = makeRepo({ "a.txt": "miss" });
    symlinkSync(makeTree({ "secret.txt": "hit" }), join(root, "link"), "junction");
    writeFileSync(join(root, "a.txt:stream"), "hit");
    expect(cliJson(root, ["hit"]).json).toMatchObject({ matches: [], skipped: { symlinks: 1 } });
    expect(refusal(root, "hit", "link\\secret.txt")).toBe("outside-boundary");
    expect(refusal(root, "hit", "a.txt:stream")).toBe("not-found");
  });
});
