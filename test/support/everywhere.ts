/** One question, put to every interface and to both engines. */
import { expect } from "vitest";
import type { SearchOptions } from "../../src/index.ts";
import { connect } from "../agents/support/mcp.ts";
import { expectScansAnswer, FRESHNESS, openReady } from "../index/helpers.ts";
import { cliJson, library } from "./product.ts";

type Question = Pick<SearchOptions, "paths" | "globs" | "encoding" | "noIgnore"> & { pattern?: string };

/** The scan's answer, once the index is seen to give the same. */
export async function fromBothEngines(root: string, options: Partial<SearchOptions<"matches">> = {}) {
  const query = { pattern: "hit", ...options } as SearchOptions<"matches">;
  for (const freshness of FRESHNESS) {
    const { engine } = await expectScansAnswer(await openReady(root, { freshness }), root, query);
    expect(engine).toBe(query.encoding ? "scan" : "index");
  }
  return library.search({ root, ...query });
}

/** The files with rows, and each interface's notices as text. All must agree on the files and on the kinds of notice. */
export async function askEverywhere(root: string, question: Question = {}) {
  const { pattern = "hit", paths = [], globs = [], encoding, noIgnore } = question;
  const { matches, notices } = await fromBothEngines(root, question);
  const files = matches.map(({ file }) => file);

  const flags = [...globs.map((glob) => `--glob=${glob}`), ...(encoding ? ["--encoding", encoding] : [])];
  const command = cliJson(root, [...flags, ...(noIgnore ? ["-u"] : []), "--", pattern, ...paths]);
  expect(command).toMatchObject({
    status: 0,
    json: { matches, notices: notices.map(({ code }) => ({ code })) },
  });

  const { answer } = await connect(root);
  const fields = { pattern, paths, glob: globs[0], encoding, no_ignore: noIgnore };
  const text = await answer("search", { ...fields, output_mode: "files_with_matches" });
  const lines = text.split("\n").filter((line) => !/^(skipped: |no matches|$)/.test(line));
  const isNotice = (line: string) => line.startsWith("notice: ");
  expect(lines.filter((line) => !isNotice(line))).toEqual([...new Set(files)]);
  expect(lines.filter(isNotice)).toHaveLength(notices.length);

  const words = (all: { message: string }[]) => all.map(({ message }) => message).join("\n");
  const said = {
    library: words(notices),
    command: words(command.json.notices),
    mcp: lines.filter(isNotice).join("\n"),
  };
  return { files, said };
}
