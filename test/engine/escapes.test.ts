import { expect, test } from "vitest";
import { askEverywhere, fromBothEngines } from "../support/everywhere.ts";
import { library, makeRepo } from "../support/index.ts";
import { find, placesOf } from "./helpers.ts";

const asAscii = (json: string) =>
  json.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

const source = ["import os\n", 'print("hit")\n', '\tpath = "C:\\data" + "a\\n"\n', "# 中文 😀"];
const notebook = asAscii(JSON.stringify({ cells: [{ cell_type: "code", source }] }, null, 1));
const filler = Array.from({ length: 9000 }, (_, at) => `"q${at}"`);
const root = makeRepo({
  "code.js": 'run("print(\\"hit\\")");\n',
  "i18n/de.properties": "title=Gr\\u00FC\\u00DFe\n",
  "i18n/long.json": asAscii(JSON.stringify([...filler, "größer als", ...filler])),
  "i18n/zh.json": `{\n  "escaped": "\\u4f60\\u597d",\n  "plain": "你好",\n  "url": "https:\\/\\/a.example"\n}\n`,
  "n.ipynb": notebook,
});

test("a cell's text gives a row in its notebook, everywhere", async () => {
  expect((await askEverywhere(root, { pattern: 'print("hit")' })).files).toEqual(["n.ipynb"]);
  expect((await find(root, { pattern: '"hit")' })).matches).toMatchObject([
    { file: "n.ipynb", line: 7, text: 'print("hit")', submatches: [{ start: 6, end: 12 }] },
  ]);
});

test.each([
  [{ pattern: 'PRINT("HIT")', ignoreCase: true }, ["n.ipynb:7"]],
  [{ pattern: 'print\\("h.t"\\)$', regex: true }, ["n.ipynb:7"]],
  [{ pattern: "^import os$", regex: true }, ["n.ipynb:6"]],
  [{ pattern: '\tpath = "C:\\data" + "a\\n"' }, ["n.ipynb:8"]],
  [{ pattern: "中文 😀" }, ["n.ipynb:9"]],
  [{ pattern: "你好" }, ["i18n/zh.json:2", "i18n/zh.json:3"]],
  [{ pattern: "https://a.example" }, ["i18n/zh.json:4"]],
  [{ pattern: "Grüße" }, ["i18n/de.properties:1"]],
  [{ pattern: '"größer als"' }, ["i18n/long.json:1"]],
])("%j is found where it is stored escaped", async (options, places) => {
  expect(placesOf(await fromBothEngines(root, options))).toEqual(places);
});

test("a line that matches as it is stored is shown so", async () => {
  for (const pattern of ["hit", '\\"hit\\"', '"hit']) {
    const { matches } = await fromBothEngines(root, { pattern });
    expect(matches.map(({ text }) => text.trim())).toEqual([
      'run("print(\\"hit\\")");',
      '"print(\\"hit\\")\\n",',
    ]);
  }
  expect(placesOf(await find(root, { pattern: "\\u4f60" }))).toEqual(["i18n/zh.json:2"]);
  const { results } = await library.inventory({ root, paths: ["n.ipynb"], contents: true });
  expect(results[0]?.contents).toBe(notebook);
});
