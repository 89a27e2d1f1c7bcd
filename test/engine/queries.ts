/** Random text and queries from one small vocabulary, so that most queries match. */
import fc from "fast-check";
import type { Query } from "../../benches/tools/query.ts";
import { joined, onceIn } from "./property.ts";

const word = fc.constantFrom(
  "foo",
  "Foo",
  "FOO",
  "bar",
  "foobar",
  "a",
  "ab",
  "x_1",
  "42",
  "é",
  "É",
  "straße",
  "ſ",
  "K",
  "σ",
  "ς",
  "日本",
  "😀",
);
const punctuation = fc.constantFrom(" ", " ", " ", "\t", ".", "(", ")", "=>", "$", "-", "\\", "*");
const token = fc.oneof(word, punctuation);

const line = joined(token, 0, 8);

export const text = fc
  .tuple(joined(line, 0, 25, "\n"), onceIn(4))
  .map(([lines, unended]) => (unended ? lines : `${lines}\n`));

const atom = fc.oneof(
  word,
  fc.constantFrom(".", "\\w", "\\W", "\\d", "\\s", "\\S", "[a-f]", "[^o ]", "\\p{Lu}", "\\.", "\\(", " "),
  fc.tuple(word, word).map(([a, b]) => `(${a}|${b})`),
);
const repeated = fc
  .tuple(atom, fc.constantFrom("", "", "", "+", "+?", "{1,2}"))
  .map((parts) => parts.join(""));
const optional = fc.tuple(atom, fc.constantFrom("?", "*")).map((parts) => `(?:${parts[0]})${parts[1]}`);

/** Never matches the empty string, for which ripgrep's columns are not defined. */
const regex = fc
  .tuple(
    fc.constantFrom("", "", "", "^", "\\b", "(?i)"),
    repeated,
    joined(fc.oneof(repeated, optional), 0, 2),
    fc.constantFrom("", "", "", "$", "\\b"),
  )
  .map((parts) => parts.join(""));

export const regexThatMayMatchEmpty = fc
  .tuple(
    fc.constantFrom("", "^", "\\b", "\\A"),
    joined(optional, 0, 2),
    fc.constantFrom("$", "\\b", "\\B", "x?"),
  )
  .map((parts) => parts.join(""));

const some = (pattern: fc.Arbitrary<string>) =>
  fc.oneof(pattern, fc.array(pattern, { minLength: 1, maxLength: 4 }));

const patterns = fc.oneof(
  { weight: 3, arbitrary: fc.record({ pattern: some(joined(token, 1, 2)) }) },
  { weight: 1, arbitrary: fc.record({ pattern: some(joined(token, 2, 2, "\n")) }) },
  { weight: 3, arbitrary: fc.record({ pattern: some(regex), regex: fc.constant(true) }) },
  {
    weight: 1,
    arbitrary: fc
      .tuple(word, fc.constantFrom("\\n", "\\r?\\n", ".*\\n.*", "$\\n^", "\\s+", "(?s:.){1,9}?"), word)
      .map((parts) => ({ pattern: parts.join(""), regex: true, multiline: true })),
  },
);

export type Asked = Omit<Query, "mode">;

export const query: fc.Arbitrary<Asked> = fc
  .tuple(patterns, fc.constantFrom({}, {}, { ignoreCase: true }, { smartCase: true }), onceIn(4))
  .map(([pattern, casing, word]) => ({ ...pattern, ...casing, word }));
