/** The hook against real bash. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect } from "vitest";
import { parseCommand } from "../../src/hook/grammar.ts";
import { respond } from "../../src/hook/respond.ts";
import { property } from "../engine/property.ts";
import { makeTree, onWindows } from "../support/index.ts";
import { bashCall } from "./support/hook.ts";

const TAME = [
  " ",
  " ",
  " ",
  "\t",
  "a",
  "é",
  "-",
  "1",
  "2",
  "=",
  "%",
  ",",
  " 2>&1",
  " 2>/dev/null",
  "|",
  "&&",
  "||",
  ";",
];
const WILD = [
  ...[
    "'",
    '"',
    "\\",
    "\\\n",
    "\n",
    "\r",
    "\u00a0",
    "\u3000",
    "\x01",
    "#",
    "!",
    "*",
    "~",
    "&",
    "(",
    ")",
    "{",
    "}",
    "$",
    "`",
  ],
  ...[
    "$(b)",
    "`b`",
    "<(b)",
    "${x:-",
    "$'",
    ">",
    ">f",
    ">&",
    ">|",
    "<",
    "<<A\n",
    "\nA\n",
    "2>&1",
    "2>/dev/null",
  ],
  ...["A=", "RANDOM=", "_", "a[$(b)]", "time ", "if ", "then ", "fi", "coproc ", "repo-search ", "b "],
];
const wild = fc.constantFrom(...WILD);
const quoted = fc
  .tuple(fc.constantFrom("'", '"'), fc.array(fc.oneof(wild, fc.constantFrom(...TAME)), { maxLength: 3 }))
  .map(([quote, inside]) => quote + inside.join("") + quote);
const noise = (wildness: number, maxLength: number) =>
  fc
    .array(
      fc.oneof(
        { arbitrary: fc.constantFrom(...TAME), weight: 5 },
        { arbitrary: quoted, weight: 3 },
        { arbitrary: wild, weight: wildness },
      ),
      { maxLength },
    )
    .map((pieces) => pieces.join(""));
const commands = (wildness: number) =>
  fc.tuple(noise(wildness, 3), noise(wildness, 10)).map(([before, after]) => `${before}repo-search ${after}`);

// With an empty PATH, bash hands every program to this stand-in, which logs its arguments in one write.
const DRIVER = String.raw`
command_not_found_handle() { local IFS=$'\2'; local call="$*"; printf '%s\0' "@{call//$'\n'/$'\3'}" >>"$log"; }
top=$PWD; PATH=$top/nothing; count=0
while IFS= read -r -d '' command; do
  log=$top/$((count++)).log; : >"$log"
  (cd "$log.d"; eval "$command"; wait) </dev/null >/dev/null 2>&1 || true
done`.replace("@{", "${");

/** What each command runs and writes. `/dev/null` is made relative, so that a longer name lands in the folder. */
function underBash(batch: string[]) {
  const top = makeTree(Object.fromEntries(batch.map((_, at) => [`${at}.log.d/dev/`, ""])));
  for (const at of batch.keys()) symlinkSync("/dev/null", join(top, `${at}.log.d/dev/null`));
  const input = batch.map((command) => `${command.replaceAll("/dev/null", "dev/null")}\0`).join("");
  execFileSync("bash", ["-c", DRIVER], { cwd: top, input, stdio: ["pipe", "ignore", "ignore"] });
  const outcomes = batch.map((command, at) => ({
    command,
    calls: readFileSync(join(top, `${at}.log`), "utf8")
      .replaceAll("dev/null", "/dev/null")
      .replaceAll("\x03", "\n")
      .split("\0")
      .slice(0, -1)
      .map((call) => call.split("\x02")),
    written: readdirSync(join(top, `${at}.log.d`), { recursive: true }).filter(
      (name) => !/^dev(\/null)?$/.test(`${name}`),
    ),
  }));
  rmSync(top, { recursive: true, maxRetries: 3 });
  return outcomes;
}

// The stand-in needs bash 4, and macOS has bash 3.
const hasBash = !onWindows && Number(execFileSync("bash", ["-c", "echo $BASH_VERSINFO"])) >= 4;

/** One run is a whole batch of commands, which share one bash. */
const batchSeed = fc.noShrink(fc.noBias(fc.integer()));

describe.runIf(hasBash)("under bash", () => {
  property(
    "a command inside the grammar writes nothing, and runs its own segments with the same words",
    1,
    batchSeed,
    (seed) => {
      const accepted = fc
        .sample(commands(1), { seed, numRuns: 2500 })
        .filter((command) => parseCommand(command));
      expect(accepted.length).toBeGreaterThan(300);
      for (const { command, calls, written } of underBash(accepted)) {
        const segments = (parseCommand(command) ?? []).map(({ words }) => words);
        const why = JSON.stringify({ command, calls });
        expect(written, why).toEqual([]);
        for (const call of calls) {
          const isCall = (words: string[]) =>
            words.slice(-call.length).join("\0") === call.join("\0") &&
            words.slice(0, -call.length).every((word) => /^time$|^\w+=/.test(word));
          expect(segments.some(isCall), why).toBe(true);
        }
        // `||` skips a segment, and bash does not hand a name with a slash to the stand-in.
        const allRun = !command.includes("||") && !segments.flat().some((word) => word.includes("/"));
        if (allRun) expect(calls.length, why).toBe(segments.length);
      }
    },
  );

  property("a command that runs repo-search and writes a file gets a prompt", 1, batchSeed, (seed) => {
    const batch = fc.sample(commands(8), { seed, numRuns: 3000 }).filter((command) => command.includes(">f"));
    const writers = underBash(batch).filter(
      ({ calls, written }) => written.length > 0 && calls.some(([program]) => program === "repo-search"),
    );
    expect(writers.length).toBeGreaterThan(3);
    for (const { command } of writers) {
      const answer = respond(bashCall(command), { readLane: true, spelling: "repo-search" });
      expect(answer?.permissionDecision, JSON.stringify(command)).toBe("ask");
    }
  });
});
