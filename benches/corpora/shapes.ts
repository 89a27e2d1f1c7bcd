import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { cachedCorpus } from "../cache.ts";
import { Corpus } from "./corpus.ts";

/** Occurs in one file in a thousand of each generated tree. */
export const NEEDLE = "needle_in_the_shape";

function source(index: number): string {
  const lines = Array.from({ length: 12 }, (_, line) => `int value_${index}_${line} = compute(${line});\n`);
  return lines.join("") + (index % 1000 === 0 ? `${NEEDLE}();\n` : "");
}

/** A generator of trees, by size. `fill` yields paths with the text to add to each. */
function shape(name: string, fill: (size: number) => Iterable<[string, string]>): (size: number) => Corpus {
  return (size) =>
    new Corpus(name, () =>
      cachedCorpus(`${name}-${size}`, (folder) => {
        for (const [path, text] of fill(size)) {
          mkdirSync(dirname(join(folder, path)), { recursive: true });
          appendFileSync(join(folder, path), text);
        }
      }),
    );
}

function* spreadFiles(count: number): Iterable<[string, string]> {
  for (let index = 0; index < count; index++) {
    yield [`d${index >> 10}/d${(index >> 4) % 64}/f${index}.c`, source(index)];
  }
}

/** Sixteen files to a folder, as in the Linux tree. */
export const manyFiles = shape("many-files", spreadFiles);

export const wideFolder = shape("wide", function* (files) {
  for (let index = 0; index < files; index++) yield [`f${index}.c`, source(index)];
});

export const deepFolders = shape("deep", function* (levels) {
  for (let level = 1; level <= levels; level++) yield [`${"d/".repeat(level)}f.c`, source(levels - level)];
});

export const manyRules = shape("many-rules", function* (rules) {
  for (let n = 1; n <= rules / 5; n++) {
    yield [".gitignore", `*.ext${n}\n/build${n}/\nf${n}1.c\n**/gen${n}/*.c\ncache-${n}-[a-f]*\n`];
  }
  yield* spreadFiles(rules * 4);
});

export const nestedRules = shape("nested-rules", function* (ruleFiles) {
  for (let index = 0; index < ruleFiles; index++) {
    const folder = `p${Math.floor(index / 10)}/${"sub/".repeat(index % 10)}`;
    yield [`${folder}.gitignore`, `*.o\n/out${index}/\n!keep${index}.o\ntmp-${index}-*\n`];
    yield [`${folder}built.o`, source(0)];
    for (let file = 0; file < 20; file++) yield [`${folder}f${file}.c`, source(index * 20 + file)];
  }
});

export const longLine = shape("long-line", function* (bytes) {
  const piece = source(1).replaceAll("\n", " ");
  yield ["line.js", `${piece.repeat(Math.ceil(bytes / piece.length))}${NEEDLE}\n`];
});
