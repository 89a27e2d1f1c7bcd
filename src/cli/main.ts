#!/usr/bin/env node
import { reportFailure } from "../output/exit.ts";
import { parseArguments } from "./arguments.ts";
import { run } from "./run.ts";
import { toWords } from "./words.ts";

async function main(args: string[]): Promise<void> {
  const words = toWords(args);
  try {
    process.exitCode = await run(parseArguments(args, words));
  } catch (error) {
    const asJson = words.some(({ flag }) => flag === "--json");
    process.exitCode = reportFailure("repo-search", error, asJson);
  }
  // An orderly end would wait for V8 to finish compiling. Only a Windows console can still have output queued.
  if (process.platform !== "win32") process.exit();
}

void main(process.argv.slice(2));
