import { rmSync } from "node:fs";
import fc from "fast-check";
import { test } from "vitest";

const { PROPERTY_RUNS, PROPERTY_SEED = "1" } = process.env;

/**
 * A seeded property test. `PROPERTY_RUNS` and `PROPERTY_SEED` make a longer or another run. `check` may hand
 * folders to `discard`, so that a long run does not fill the disk.
 */
export function property<Input>(
  name: string,
  quickRuns: number,
  input: fc.Arbitrary<Input>,
  check: (input: Input, discard: (folder: string) => string) => void | Promise<void>,
): void {
  const run = async (value: Input) => {
    const folders: string[] = [];
    try {
      await check(value, (folder) => {
        folders.push(folder);
        return folder;
      });
    } finally {
      for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    }
  };
  const settings = { numRuns: Number(PROPERTY_RUNS ?? quickRuns), seed: Number(PROPERTY_SEED) };
  test(name, { timeout: PROPERTY_RUNS ? 0 : 120_000 }, () =>
    fc.assert(fc.asyncProperty(input, run), settings),
  );
}

/** Some of `pieces`, end to end. */
export const joined = (pieces: fc.Arbitrary<string>, minLength: number, maxLength: number, separator = "") =>
  fc.array(pieces, { minLength, maxLength, size: "max" }).map((parts) => parts.join(separator));

/** True once in about `times`, and shrinks to false. */
export const onceIn = (times: number) => fc.nat(times - 1).map((draw) => draw === times - 1);

export const sometimes = <Value>(value: fc.Arbitrary<Value>, times = 4) =>
  fc.tuple(onceIn(times), value).map(([present, drawn]) => (present ? drawn : undefined));
