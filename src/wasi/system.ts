/**
 * The part of WASI preview 1 that the engine calls. `node:wasi` will not do: it warns on stderr, follows a link
 * that it is told not to follow, and can write.
 */
import { type BigIntStats, type Dirent, writeSync } from "node:fs";
import { systemCode } from "../errors.ts";
import { type Files, ROOT } from "./files.ts";

/** What the system interface needs of the program around it. */
export interface Host {
  memory(): Buffer;
  files: Files;
  environment: string[];
  /** Milliseconds on a steady clock. */
  now(): number;
}

// biome-ignore format: a table
const ERRNO: Record<string, number> = {
  EACCES: 2, EAGAIN: 6, EBADF: 8, EINVAL: 28, EIO: 29, EISDIR: 31, ELOOP: 32, EMFILE: 33, ENAMETOOLONG: 37,
  ENFILE: 41, ENOENT: 44, ENOMEM: 48, ENOSYS: 52, ENOTDIR: 54, ENXIO: 60, EPERM: 63, ESPIPE: 70,
};
const TYPE = { characterDevice: 2, directory: 3, file: 4, link: 7 };
const FOLLOW_LINK = 1;
const OPEN_DIRECTORY = 2;
const REAL_TIME = 0;
const DIRENT_BYTES = 24;

function typeOf(entry: BigIntStats | Dirent): number {
  if (entry.isFile()) return TYPE.file;
  if (entry.isDirectory()) return TYPE.directory;
  return entry.isSymbolicLink() ? TYPE.link : TYPE.characterDevice;
}

function calls({ memory, files, environment, now }: Host) {
  let cached = new DataView(new ArrayBuffer(0));
  function view(): DataView {
    if (cached.buffer !== memory().buffer) cached = new DataView(memory().buffer as ArrayBuffer);
    return cached;
  }
  const text = (at: number, length: number) => memory().toString("latin1", at, at + length);
  const get = (at: number) => view().getUint32(at, true);
  const put = (at: number, value: number) => view().setUint32(at, value, true);
  const putBig = (at: number, value: bigint) => view().setBigUint64(at, value, true);

  function putStats(at: number, stats: BigIntStats): void {
    putBig(at, stats.dev);
    putBig(at + 8, stats.ino);
    put(at + 16, typeOf(stats));
    putBig(at + 24, stats.nlink);
    putBig(at + 32, stats.size);
    putBig(at + 40, stats.atimeNs);
    putBig(at + 48, stats.mtimeNs);
    putBig(at + 56, stats.ctimeNs);
  }

  /** Fills the first buffer alone, as a short read may. */
  const read = (file: number, buffers: number, position: number | null, out: number) =>
    put(out, files.read(file, memory(), get(buffers), get(buffers + 4), position));

  return {
    clock_time_get: (clock: number, _precision: bigint, out: number) =>
      putBig(out, BigInt(Math.round((clock === REAL_TIME ? Date.now() : now()) * 1e6))),
    random_get: (at: number, length: number) => crypto.getRandomValues(memory().subarray(at, at + length)),
    environ_sizes_get(countOut: number, bytesOut: number) {
      put(countOut, environment.length);
      put(bytesOut, Buffer.byteLength(environment.join("\0")) + 1);
    },
    environ_get(pointers: number, at: number) {
      for (const [index, variable] of environment.entries()) {
        put(pointers + 4 * index, at);
        at += memory().write(`${variable}\0`, at);
      }
    },
    fd_prestat_get(number: number, out: number) {
      if (number !== ROOT)
        throw Object.assign(new Error("no more folders"), { code: "EBADF", syscall: "stat" });
      put(out, 0);
      put(out + 4, "/".length);
    },
    fd_prestat_dir_name: (_number: number, at: number) => memory().write("/", at),
    fd_fdstat_get(number: number, out: number) {
      put(out, files.isFolder(number) ? TYPE.directory : TYPE.file);
      // Every right: what is not among these calls cannot be done anyway.
      putBig(out + 8, -1n);
      putBig(out + 16, -1n);
    },
    path_open(parent: number, lookup: number, at: number, length: number, how: number, ...rest: unknown[]) {
      const [name, follow] = [text(at, length), (lookup & FOLLOW_LINK) !== 0];
      const opened =
        how & OPEN_DIRECTORY || name === "."
          ? files.openFolder(parent, name, follow)
          : files.openFile(parent, name, follow);
      put(rest[3] as number, opened);
    },
    fd_close: (number: number) => files.close(number),
    fd_filestat_get: (number: number, out: number) => putStats(out, files.stat(number)),
    path_filestat_get: (parent: number, lookup: number, at: number, length: number, out: number) =>
      putStats(out, files.statEntry(parent, text(at, length), (lookup & FOLLOW_LINK) !== 0)),
    path_readlink: (parent: number, at: number, length: number, into: number, room: number, out: number) =>
      put(out, memory().write(files.readLink(parent, text(at, length)), into, room, "latin1")),
    fd_read: (file: number, buffers: number, _count: number, out: number) => read(file, buffers, null, out),
    fd_pread: (file: number, buffers: number, _count: number, position: bigint, out: number) =>
      read(file, buffers, Number(position), out),
    fd_readdir(folder: number, into: number, room: number, first: bigint, out: number) {
      const entries = files.list(folder);
      let [next, used] = [Number(first), 0];
      for (let entry = entries[next]; entry && used < room; entry = entries[next]) {
        const [at, { name }] = [into + used, entry];
        // An entry that is cut off tells the caller to come again, so any part of one will do.
        if (used + DIRENT_BYTES > room) return put(out, room);
        putBig(at, BigInt(++next));
        // With an inode of 0, the C library would look the entry up.
        putBig(at + 8, 1n);
        put(at + 16, name.length);
        put(at + 20, typeOf(entry));
        used += DIRENT_BYTES;
        used += memory().write(name, into + used, Math.min(name.length, room - used), "latin1");
      }
      put(out, used);
    },
    /** Only a panic writes, and only its message. */
    fd_write: (_number: number, buffers: number, _count: number, out: number) =>
      put(out, writeSync(2, memory(), get(buffers), get(buffers + 4))),
  };
}

/** The imports of `module` from WASI. Each gives an error's number, or 0. */
export function systemInterface(module: WebAssembly.Module, host: Host) {
  const known: Record<string, (...args: never[]) => unknown> = calls(host);
  const imports = WebAssembly.Module.imports(module).map(({ name }) => {
    const call = known[name];
    const answer = (...args: never[]) => {
      if (!call) return ERRNO.ENOSYS;
      try {
        // Addresses past 2 GiB arrive as negative numbers.
        call(...(args.map((value) => (typeof value === "number" ? value >>> 0 : value)) as never[]));
        return 0;
      } catch (error) {
        if (!(error instanceof Error && "syscall" in error)) throw error;
        return ERRNO[systemCode(error) ?? ""] ?? ERRNO.EIO;
      }
    };
    return [name, answer];
  });
  return Object.fromEntries(imports);
}
