// Generated from crates/napi by `npm run generate`. Do not edit.

/** To a Unix socket or a named pipe. */
export declare class BlockingConnection {
  constructor(address: string, patienceMs: number)
  descriptor(): number
  /** Sends `bytes`, which may be none, and returns the next that arrive. */
  exchange(bytes: Uint8Array): Buffer
  close(): void
}

/** A query that runs on the engine's own threads. Its answer comes as parcels, of which the last has a summary. */
export declare class Call {
  /** `request` is a `Request`, as JSON. */
  constructor(request: string, patterns: Array<Uint8Array>, index?: Index | undefined | null)
  next(): Promise<Parcel>
  /** As `next`, blocking. Null if none has come in time. */
  wait(patienceMs: number): Parcel | null
  /** Ends the call if its time is up and it is stuck. Returns how many entries it has visited. */
  check(): number
  /** Ends the call at once, with the code `aborted`. */
  cancel(): void
}

export declare class Index {
  /** Starts indexing `root` in the background. */
  constructor(root: string, sweep: boolean, maxMemoryBytes: number)
  /** An `IndexStatus`, as JSON. */
  status(): string
  /** Stops the background work and frees the memory. Later searches through it scan. */
  close(): void
}

/** Where the answer to a launcher goes. Nothing here waits. */
export declare class Reply {
  /** `descriptor` is that of stdout or stderr. */
  write(descriptor: 1 | 2, text: string): void
  /** Sends what there is, as a sign of life. Returns whether the launcher is still there. */
  beat(): boolean
  exit(code: number): void
  /** Leaves the command to the Node program, or to a second request. Returns false if some of stdout has left. */
  decline(awaitStdin: boolean): boolean
}

/** The real path of the boundary around `root`. */
export declare function boundary(root: string): string

/** The same check from the host's side. Returns the proof that the client must send. */
export declare function checkClient(socket: number): string

/** Throws unless the host at the other end sees the files that this process sees. Returns the proof to send. */
export declare function checkHost(socket: number): string

/** `Record<type, glob[]>`, as JSON. */
export declare function fileTypes(): string

export interface InputFile {
  realPath: string
  bytes: Buffer
}

/**
 * Serves launchers until the process ends. `proof` is what `checkClient` would return, or `doubt` what it would throw.
 * Absent on Windows.
 */
export declare function listenForLaunchers(address: string, serve: (request: string, reply: Reply, proof: string | null, doubt: string | null) => void): void

/** Rows in bulk, in the layout that `report/records.rs` gives. */
export interface Parcel {
  /** A character for each byte, so that an ASCII string is a mere slice of it. */
  text: string
  numbers: Uint32Array
  rows: number
  /** A `Coverage` with the fields that the kind of query adds, as JSON. */
  summary?: string
}

/**
 * Reads at most `limit + 1` bytes of a regular, undenied file inside the boundary or `tempFolder`.
 * `place` is a `Place`, as JSON.
 */
export declare function readInputFile(place: string, path: string, tempFolder: string, limit: number): InputFile

/** Consumes nothing, and never waits. */
export declare function stdinState(): 'data' | 'silent' | 'none'
