#!/usr/bin/env node
import { tempFolder } from "../lanes/read.ts";
import { addon } from "../native/addon.ts";
import { boundaryOf } from "../native/calls.ts";
import { processStreams, readStdin } from "../output/stdio.ts";
import { programEngine } from "./engine.ts";
import { runCommand } from "./run.ts";

void runCommand({
  args: process.argv.slice(2),
  // A getter, since `--help` works in a folder that has been deleted.
  get cwd() {
    return process.cwd();
  },
  boundary: () => boundaryOf(process.cwd()),
  env: process.env,
  pid: process.pid,
  ...processStreams,
  stdinState: () => addon().stdinState(),
  readStdin,
  tempFolder,
  engine: programEngine,
}).then((code) => {
  process.exitCode = code;
  // An orderly end would wait for V8 to finish compiling. Only a Windows console can still have output queued.
  if (process.platform !== "win32") process.exit();
});
