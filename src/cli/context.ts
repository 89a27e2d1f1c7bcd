import type { Log } from "../debug.ts";
import type { Streams } from "../output/stdio.ts";
import type { Engine } from "../query/search.ts";

/**
 * All that one run of the command takes from its process. The same code runs in the Node program and, for many
 * clients at once, inside the index host. So nothing that it calls may read `process.cwd()`, `process.env` or the
 * standard streams, resolve a path against the working directory, or keep a run's state in a module. In the host, a
 * method throws when only the client's own process can do what it asks, so nothing may catch around one.
 */
export interface CommandContext extends Streams {
  args: string[];
  /** Absolute. */
  cwd: string;
  /** The real path of the boundary around it. */
  boundary(): string;
  env: NodeJS.ProcessEnv;
  /** Of the process that owns the streams. */
  pid: number;
  /** Consumes nothing, and never waits. */
  stdinState(): StdinState;
  /** Reads standard input to its end, or to one byte past `limit`. */
  readStdin(limit: number): Buffer;
  /** The OS temp folder, where a pattern file or a paths file may lie. */
  tempFolder(): string;
  engine(choice: EngineChoice): Engine;
}

/** `silent` is a pipe, or an open socket, with nothing in it. `none` is a terminal, a device or an empty file. */
export type StdinState = "data" | "silent" | "none";

export interface EngineChoice {
  /** Is told why the index host gave no answer. */
  log?: Log;
  useIndex: boolean;
  /** Called now and then during a long query, with the entries visited so far. */
  onProgress?: (scanned: number) => void;
}
