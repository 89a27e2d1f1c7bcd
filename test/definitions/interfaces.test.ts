import { describe, expect, test } from "vitest";
import { connect } from "../agents/support/mcp.ts";
import { cli, cliJson, library, makeRepo, writeTree } from "../support/index.ts";

const STORE =
  "/** Keeps rows. */\nexport class Store {\n  open(name: string) {\n    return name;\n  }\n}\nexport const LIMIT = 1;\n";
const BIG = `class Big:\n${Array.from({ length: 80 }, (_, n) => `  def m${n}(self):\n${"    work_on(something)\n".repeat(30)}`).join("")}`;
const sample = () =>
  makeRepo({
    "src/store.ts": STORE,
    "src/main.ts": 'import { Store } from "./store";\nfunction start() {\n  new Store().open("a");\n}\n',
    "big.py": BIG,
    "README.md": "# Guide\n## Install\nRun it.\n## Use\n",
  });
const crowded = () =>
  makeRepo({
    "a.c": `void f(void)\n{\n${"\tlock_it();\n".repeat(300)}}\n`,
    "z.c": "void lock_it(void)\n{\n\twait();\n}\n",
  });

describe("the command", () => {
  test("prints definitions, an outline and uses", () => {
    const root = sample();
    expect(cli(root, ["--def", "Store.open"])).toMatchObject({
      status: 0,
      stdout: "src/store.ts:3-5 method Store.open\n3:   open(name: string) {\n4:     return name;\n5:   }\n",
    });
    expect(cli(root, ["--outline", "src/store.ts"]).stdout).toBe(
      "src/store.ts\n2-6: export class Store\n  3-5: open(name: string)\n7-7: export const LIMIT = 1\n",
    );
    expect(cli(root, ["--uses", "open", "src"]).stdout).toBe(
      "== definitions ==\nsrc/store.ts:3:   open(name: string) {  [method Store.open 3-5]\n\n" +
        '== code ==\nsrc/main.ts:3:   new Store().open("a");  [function start 2-4]\n',
    );
  });

  test("gives the library's results as JSON", async () => {
    const root = sample();
    const stats = expect.anything();
    expect(cliJson(root, ["--def", "Store"]).json).toEqual({
      ...(await library.definitions({ root, name: "Store" })),
      stats,
    });
    expect(cliJson(root, ["--uses", "Store"]).json).toEqual({
      ...(await library.uses({ root, name: "Store" })),
      stats,
    });
    expect(cliJson(root, ["--outline", "src"]).json).toEqual({
      ...(await library.outline({ root, paths: ["src"] })),
      stats,
    });
  });

  test("says when there is none, and refuses what does not apply", () => {
    const root = sample();
    expect(cli(root, ["--def", "Stroe"]).stdout).toBe(
      "no definitions\nnotice: the nearest names are Store\n",
    );
    expect(cli(root, ["--def", "Stroe", "-q"]).status).toBe(1);
    for (const args of [["--def"], ["--outline"], ["--def", "a", "--uses"], ["--def", "a", "-U"]]) {
      expect(cli(root, args).status, args.join(" ")).toBe(2);
    }
  });

  test("prints no line twice, and keeps a file's text from driving the terminal", () => {
    const root = makeRepo({ "A.java": 'class A {\n  A() { log("\x1b[2J"); }\n}\n' });
    expect(cli(root, ["--def", "A"]).stdout).toBe(
      'A.java:1-3 class A\n1: class A {\n2:   A() { log("\\x1b[2J"); }\n3: }\n\nA.java:2-2 method A.A, shown above\n',
    );
  });

  test("gives an agent the outline of what its host would cut", () => {
    const { stdout, status } = cli(sample(), ["--def", "Big"], {
      env: { ...process.env, CODEX_THREAD_ID: "1" },
    });
    expect([status, stdout.length < 10_000]).toEqual([0, true]);
    expect(stdout).toMatch(/too long to show.*\n1-2481: class Big\n {2}2-32: def m0\(self\)\n/);
  });

  test("reads path#name", () => {
    const { stdout } = cli(sample(), [
      "--inventory",
      "src/store.ts#LIMIT",
      "README.md#Install",
      "src/store.ts#Stroe",
      "gone.ts#A",
    ]);
    expect(stdout).toContain("  7: export const LIMIT = 1;\n");
    expect(stdout).toContain("  2: ## Install\n  3: Run it.\n");
    expect(stdout).toContain(
      "src/store.ts#Stroe: no such definition; the nearest names are Store\ngone.ts#A: missing\n",
    );
  });

  test("names the definition that a cut answer did not reach", () => {
    expect(cli(crowded(), ["lock_it"]).stdout).toMatch(
      /definition: z.c:1-4 function lock_it\nz.c-1- void lock_it.*z.c-4- }\nINCOMPLETE/s,
    );
    expect(cli(crowded(), ["lock_it", "z.c"]).stdout).not.toContain("definition:");
  });

  test("seeks that definition only in the files that the search has counted", () => {
    const root = crowded();
    writeTree(root, { ".gitignore": "*.log\n", "a.log": "" });
    const { stdout, stderr } = cli(root, ["lock_it", "--debug"]);
    expect(stdout).toContain("definition: z.c:1-4 function lock_it");
    // Each walk of the folder says this.
    expect(stderr.match(/left out a\.log/g)).toHaveLength(1);
  });

  test("looks for no definition of a bare word that floods, unless the pattern heads it", () => {
    const root = makeRepo({ "a.txt": "struct node\n".repeat(50_001), "z.c": "struct node { int a; };\n" });
    expect(cli(root, ["node"]).stdout).toMatch(/in all: 50,002 rows(?!.*definition:)/s);
    expect(cli(root, ["struct node"]).stdout).toContain("definition: z.c:1-1 struct node");
  });
});

describe("MCP's search", () => {
  const OPEN =
    "src/store.ts\n[method Store.open 3-5]\n3:   open(name: string) {\n4-     return name;\n5-   }\n";

  test("for a name gives its definition first, and no line twice", async () => {
    const { answer } = await connect(sample());
    expect(await answer("search", { pattern: "open" })).toBe(
      `${OPEN}\nsrc/main.ts\n3:   new Store().open("a");  [function start 2-4]\n`,
    );
    expect(await answer("search", { pattern: "open", path: "src/store.ts", "-A": 4 })).toBe(
      `${OPEN}6- }\n7- export const LIMIT = 1;\n`,
    );
    expect(await answer("search", { pattern: "open", symbols: false })).not.toContain("return name");
  });

  test.each([
    "class Store",
    "^export class Store\\b",
    "class\\s+(Cache|Store)",
    "class.*Sto",
    "class Cache\\|class Store",
  ])("for the head %s gives the definition whole", async (pattern) => {
    const { answer } = await connect(sample());
    expect(await answer("search", { pattern })).toMatch(
      /^src\/store.ts\n\[class Store 2-6\]\n1- .*\n2: .*\n3- .*\n4- .*\n5- .*\n6- }\n/,
    );
  });

  test("takes the name after a receiver, and adds nothing to a survey", async () => {
    const { answer } = await connect(
      makeRepo({ "a.go": "type Store struct{}\nfunc (s *Store) Open() {\n\twait()\n}\n" }),
    );
    expect(await answer("search", { pattern: "func.*Store.*Open" })).toBe(
      "a.go\n[method Store.Open 2-4]\n2: func (s *Store) Open() {\n3- \twait()\n4- }\nnotice: read as a regex\n",
    );
    expect(await answer("search", { pattern: "^func " })).not.toContain("wait");
  });

  test("finds the definition past the cap, in another path, or by a near name", async () => {
    expect(await (await connect(crowded())).answer("search", { pattern: "lock_it" })).toMatch(
      /^z.c:1-4 function lock_it\n.*wait\(\);.*offset: 200/s,
    );
    const { answer } = await connect(sample());
    expect(await answer("search", { pattern: "function open", path: "src/main.ts" })).toMatch(
      /^no matches\n.*return name/s,
    );
    expect(await answer("search", { pattern: "class Stroe" })).toMatch(/^no matches\n.*nearest are Store\n/s);
  });

  test("gives the outline of a definition that cannot fit", async () => {
    const text = await (await connect(sample())).answer("search", { pattern: "class Big" });
    expect(text).toMatch(/too long to show.*2451-2481: def m79\(self\)\n/s);
    expect(text).not.toContain("work_on");
  });

  test("gives just definitions, or uses", async () => {
    const { answer } = await connect(sample());
    const definition = await answer("search", { pattern: "Store.open", output_mode: "definitions", "-C": 2 });
    expect(definition).toBe(
      "src/store.ts:3-5 method Store.open\n3:   open(name: string) {\n4:     return name;\n5:   }\n",
    );
    const uses = await answer("search", { pattern: "Store", output_mode: "uses", head_limit: 2 });
    expect(uses).toMatch(
      /^== definitions ==\nsrc\/store.ts\n2: .*\n\n== code ==\nsrc\/main.ts\n3: .*\n.*offset: 2/s,
    );
    expect(await answer("search", { pattern: "Store", output_mode: "uses", offset: 2 })).toMatch(
      /^== imports ==\n/,
    );
  });

  test.each([1024, 2000, 5000])("stays within %i bytes", async (bytes) => {
    const { answer } = await connect(sample());
    for (const fields of [
      { pattern: "class Big" },
      { pattern: "def m1|def m2|def m3", "-A": 50 },
      { pattern: "Big", output_mode: "definitions" },
    ]) {
      expect((await answer("search", { ...fields, max_output_bytes: bytes })).length).toBeLessThanOrEqual(
        bytes,
      );
    }
  });
});

describe("MCP's inventory", () => {
  test("outlines a source file whose contents are not asked for, or cannot fit", async () => {
    const { answer } = await connect(sample());
    expect(await answer("inventory", { paths: ["src/store.ts"] })).toMatch(
      /7 lines, outline.*\n {2}2-6: export class Store\n {4}3-5: open/,
    );
    expect(await answer("inventory", { paths: ["src/store.ts"], contents: true })).not.toContain("outline");
    const long = await answer("inventory", { paths: ["big.py"], contents: true });
    expect(long).toMatch(/too long to show whole.*2451-2481: def m79\(self\)\n$/s);
    expect(await answer("inventory", { paths: ["big.py"], lines: "1-" })).toContain("work_on");
  });

  test("reads path#name", async () => {
    const text = await (await connect(sample())).answer("inventory", { paths: ["big.py#Big.m79"] });
    expect(text.match(/^ {2}\d+: /gm)).toHaveLength(31);
  });
});
