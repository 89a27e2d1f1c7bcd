// Fails a build over what should not be committed. Exits 1 on a finding, and 2 if not every file was searched,
// because "nothing found" then proves nothing.
import { search } from "repo-search";

const RULES = [
  { message: "a merge conflict", pattern: "^(<{7}|>{7}) " },
  { message: "a focused test", pattern: "\\b(describe|it|test)\\.only\\(", types: ["js", "ts"] },
  { message: "a debugger statement", pattern: "^\\s*debugger;?$", types: ["js", "ts"] },
];

const results = await Promise.all(RULES.map(({ message: _, ...query }) => search({ ...query, regex: true })));

for (const [at, { matches, incomplete }] of results.entries()) {
  const { message } = RULES[at];
  for (const { file, line, column } of matches) console.log(`${file}:${line}:${column}: ${message}`);
  if (incomplete) console.error(`the search for ${message} is incomplete: ${incomplete.detail}`);
}
if (results.some(({ matches }) => matches.length > 0)) process.exitCode = 1;
else if (results.some(({ incomplete }) => incomplete)) process.exitCode = 2;
