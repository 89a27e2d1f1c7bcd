/**
 * WASI's file descriptors over node:fs. Nothing here can write. Paths and names are bytes, a character for each.
 *
 * Node cannot open a file relative to an open folder, so an open folder is a path. If that path has come to mean
 * another folder, a link may have led outside the boundary: `checkFolders` then throws, which ends the call.
 */
import {
  type BigIntStats,
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  statSync,
} from "node:fs";
import { RepoSearchError } from "../errors.ts";

interface Folder {
  path: string;
  stats: BigIntStats;
  entries?: Dirent[];
}

/** The one folder that is open from the start. WASI keeps lower numbers for the standard streams. */
export const ROOT = 3;
/** A file's number is its descriptor's, moved past `ROOT`. Folders count up from here. */
const FIRST_FOLDER = 1 << 24;

const READ_ONLY = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOCTTY;
const BIG = { bigint: true } as const;

const forSystem = (path: string) => (/[\x80-\xff]/.test(path) ? Buffer.from(path, "latin1") : path);
const failure = (code: string) => Object.assign(new Error(code), { code, syscall: "open" });
const descriptorOf = (file: number) => file - ROOT - 1;

export class Files {
  readonly #folders = new Map<number, Folder>([[ROOT, { path: "", stats: statSync("/", BIG) }]]);
  readonly #files = new Set<number>();
  readonly #onListed: (entries: number) => void;
  #nextFolder = FIRST_FOLDER;

  constructor(onListed: (entries: number) => void) {
    this.#onListed = onListed;
  }

  isFolder(number: number): boolean {
    return this.#folders.has(number);
  }

  openFile(parent: number, name: string, follow: boolean): number {
    const flags = follow ? READ_ONLY : READ_ONLY | constants.O_NOFOLLOW;
    const file = openSync(this.#pathOf(parent, name), flags) + ROOT + 1;
    this.#files.add(file);
    return file;
  }

  openFolder(parent: number, name: string, follow: boolean): number {
    const from = this.#folder(parent);
    const stats = name === "." ? from.stats : this.statEntry(parent, name, follow);
    if (!stats.isDirectory()) throw failure("ENOTDIR");
    this.#folders.set(this.#nextFolder, { path: name === "." ? from.path : `${from.path}/${name}`, stats });
    return this.#nextFolder++;
  }

  close(number: number): void {
    const folder = this.#folders.get(number);
    if (folder) check(folder);
    if (this.#files.delete(number)) closeSync(descriptorOf(number));
    else this.#folders.delete(number);
  }

  closeAll(): void {
    for (const file of this.#files) this.close(file);
  }

  checkFolders(): void {
    for (const folder of this.#folders.values()) check(folder);
  }

  stat(number: number): BigIntStats {
    return this.#folders.get(number)?.stats ?? fstatSync(descriptorOf(number), BIG);
  }

  statEntry(parent: number, name: string, follow: boolean): BigIntStats {
    return (follow ? statSync : lstatSync)(this.#pathOf(parent, name), BIG);
  }

  read(file: number, into: Uint8Array, at: number, length: number, position: number | null): number {
    return readSync(descriptorOf(file), into, at, length, position);
  }

  readLink(parent: number, name: string): string {
    return readlinkSync(this.#pathOf(parent, name), "latin1");
  }

  list(number: number): Dirent[] {
    const folder = this.#folder(number);
    if (!folder.entries) {
      folder.entries = readdirSync(forSystem(`${folder.path}/`), { withFileTypes: true, encoding: "latin1" });
      this.#onListed(folder.entries.length);
    }
    return folder.entries;
  }

  #folder(number: number): Folder {
    const folder = this.#folders.get(number);
    if (!folder) throw failure("ENOTDIR");
    return folder;
  }

  #pathOf(parent: number, name: string) {
    return forSystem(`${this.#folder(parent).path}/${name}`);
  }
}

function check({ path, stats }: Folder): void {
  let now: BigIntStats;
  try {
    now = statSync(forSystem(`${path}/`), BIG);
  } catch {
    // Nothing can be read through a path that leads nowhere.
    return;
  }
  if (now.ino === stats.ino && now.dev === stats.dev) return;
  throw new RepoSearchError("io", "a folder was replaced while it was being searched; search again");
}
