import { usageError } from "../errors.ts";
import { callAddon } from "../native/calls.ts";
import type { Place } from "../native/contract.ts";
import { formatSize } from "../quantities.ts";
import type { Caller } from "../query/caller.ts";

export interface Lane {
  /** UTF-8, or the file's own bytes when it has no BOM. */
  bytes: Buffer;
  /** Absent for standard input. */
  realPath?: string;
}

/** Room for a BOM and a final line ending. */
const FRAMING_BYTES = 8;

/** Reads a pattern file or a paths file whose content may take up to `limit` bytes. */
export function readLane(what: string, path: string, limit: number, place: Place, caller: Caller): Lane {
  // UTF-16 takes up to twice the room of the text that it decodes to.
  const fileLimit = 2 * limit + FRAMING_BYTES;
  const { bytes, realPath }: Lane =
    path === "-" && caller.readStdin
      ? { bytes: caller.readStdin(fileLimit) }
      : callAddon((native) =>
          native.readInputFile(JSON.stringify(place), path, (caller.tempFolder ?? tempFolder)(), fileLimit),
        );
  if (bytes.length > fileLimit) throw usageError(`the ${what} is over the limit of ${formatSize(limit)}`);
  return { bytes: decodeByBom(bytes, what), realPath };
}

export const tempFolder = () => process.getBuiltinModule("node:os").tmpdir();

const ENCODING_BY_BOM = Object.entries({ efbbbf: "utf-8", fffe: "utf-16le", feff: "utf-16be" });

function decodeByBom(bytes: Buffer, what: string): Buffer {
  const start = bytes.toString("hex", 0, 3);
  const encoding = ENCODING_BY_BOM.find(([bom]) => start.startsWith(bom))?.[1];
  if (encoding === undefined) return bytes;
  if (encoding === "utf-8") return bytes.subarray(3);
  try {
    return Buffer.from(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    throw usageError(`the ${what} starts with a UTF-16 BOM but is not valid UTF-16`);
  }
}
