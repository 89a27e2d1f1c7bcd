import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { badSettings, readSettingsText } from "../settings/read.ts";

/** A file that is safe to rewrite: no link leads to it, and its text holds all its bytes. */
export class ConfigFile {
  readonly path: string;
  readonly text: string;
  private readonly encoding: BufferEncoding;

  /** `name` is absolute, or relative to `top`. At most its own folder is missing. */
  constructor(
    private readonly top: string,
    readonly name: string,
  ) {
    this.path = resolve(top, name);
    const folder = dirname(this.path);
    const folderStats = lstatSync(folder, { throwIfNoEntry: false });
    if (folderStats?.isSymbolicLink())
      throw badSettings(folder, "it is a symlink, which is never written through");
    if (folderStats?.isDirectory() === false) throw badSettings(folder, "it is not a folder");
    const stats = lstatSync(this.path, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink())
      throw badSettings(this.path, "it is a symlink, which is never written through");
    if (stats?.isFile() === false) throw badSettings(this.path, "it is not a regular file");

    this.text = readSettingsText(this.path);
    const bytes = stats ? readFileSync(this.path) : Buffer.alloc(0);
    const encoding = (["utf8", "utf16le"] as const).find((each) =>
      bytes.equals(Buffer.from(this.text, each)),
    );
    if (!encoding) throw badSettings(this.path, "it is not valid UTF-8");
    this.encoding = encoding;
  }

  assertWritable(): void {
    const folder = dirname(this.path);
    for (const path of [existsSync(folder) ? folder : this.top, this.path].filter(existsSync)) {
      try {
        accessSync(path, constants.W_OK);
      } catch {
        throw badSettings(path, "it is not writable");
      }
    }
  }

  /** Replaces the file in one step, keeping its mode and owner. With no text left, removes it. */
  save(text: string): void {
    const folder = dirname(this.path);
    if (text === "") {
      rmSync(this.path);
      if (folder !== this.top && readdirSync(folder).length === 0) rmdirSync(folder);
    } else {
      mkdirSync(folder, { recursive: true });
      writeFileAtomic.sync(this.path, Buffer.from(text, this.encoding));
    }
  }
}
