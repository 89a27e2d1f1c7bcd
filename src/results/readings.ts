/** Says how a pattern was read, where the caller left that open. No notice quotes the pattern. */
import type { Summary } from "../native/contract.ts";
import type { Syntax } from "../options/types.ts";
import type { Vocabulary } from "../options/vocabulary.ts";
import type { Reading } from "../patterns/readings.ts";
import { advise, suggest } from "./advice.ts";
import type { Notice } from "./types.ts";

const NAMES: Record<Syntax, string> = { literal: "literal text", regex: "a regex", basic: "a basic regex" };

export function explainReading(
  summary: Summary,
  readings: Reading[],
  isEmpty: boolean,
  vocabulary: Vocabulary,
): Notice[] {
  const notices: Notice[] = [];
  const answered = readings[summary.reading] as Reading;
  if (isEmpty && summary.badReading && readings[0]?.syntax !== "literal") {
    notices.push({ code: "bad-regex", message: `it looks like a regex, but is a ${summary.badReading}` });
  } else if (answered.syntax !== "literal")
    notices.push({ code: "read-as-regex", message: `read as ${NAMES[answered.syntax]}` });

  for (const { syntax, canAnswer } of summary.readingsWithMore.map((at) => readings[at] as Reading)) {
    // Whoever escapes the brackets of `f\(x\)` and gets rows has not meant grep's group.
    if (syntax === "basic" && !canAnswer && !isEmpty) continue;
    const spelling =
      syntax === "basic" ? vocabulary("syntax", syntax) : vocabulary("regex", syntax === "regex");
    const fact = `as ${NAMES[syntax]} it matches ${isEmpty ? "some" : "other"} lines`;
    notices.push({ code: "other-reading", message: advise(fact, suggest("for those use", spelling)) });
  }
  return notices;
}
