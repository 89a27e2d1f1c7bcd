// Generated from crates/napi by `npm run generate`. Do not edit.

export declare class BlockingConnection {
  constructor(address: string, patienceMs: number)
  descriptor(): number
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

/** The real path of the boundary around `root`. */
export declare function boundary(root: string): string

export declare function checkClient(socket: number): string

export declare function checkHost(socket: number): string

/** `Record<type, glob[]>`, as JSON. */
export declare function fileTypes(): string

export interface InputFile {
  realPath: string
  bytes: Buffer
}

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

export declare function stdinState(): string
