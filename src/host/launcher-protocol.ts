/**
 * How the launcher talks to the host. It is plainer than frames, so that the launcher needs no parser.
 *
 * The request is its length, then fields that each end in NUL: version, proof, pid, the state of stdin, "terminal" or
 * nothing for stdout and for stderr, working directory, count of arguments, the arguments, and `NAME=value` for each
 * variable.
 *
 * The answer is a series of records: a byte for the kind, a number, and for output that many bytes. Numbers are
 * 32-bit little-endian.
 */
import type { StdinState } from "./bindings.ts";
import { type Credentials, gitEnvironment } from "./protocol.ts";

/** `exit` carries the exit code. After `declined`, the launcher becomes the Node program. */
export const RECORD = { stdout: 1, stderr: 2, exit: 3, declined: 4 } as const;

export type RecordKind = (typeof RECORD)[keyof typeof RECORD];

export interface Launch extends Credentials {
  pid: number;
  /** `pending` is a pipe that is silent so far, whose writer may be slower to start than the launcher. */
  stdin: StdinState | "pending";
  stdoutIsTerminal: boolean;
  stderrIsTerminal: boolean;
  cwd: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

const FIXED_FIELDS = 8;
const HEAD_BYTES = 5;

/** Undefined until all of the request has come. */
export function decodeLaunch(bytes: Buffer): Launch | undefined {
  if (bytes.length < 4 || bytes.length < 4 + bytes.readUInt32LE()) return undefined;
  const fields = bytes.toString("utf8", 4, bytes.length - 1).split("\0");
  const [version = "", proof = "", pid, stdin, stdout, stderr, cwd = "", count] = fields;
  const argsEnd = FIXED_FIELDS + Number(count);
  const env: NodeJS.ProcessEnv = Object.create(null);
  for (const variable of fields.slice(argsEnd)) {
    const equals = variable.indexOf("=");
    env[variable.slice(0, equals)] ??= variable.slice(equals + 1);
  }
  return {
    version,
    proof,
    environment: gitEnvironment(env),
    pid: Number(pid),
    stdin: stdin as Launch["stdin"],
    stdoutIsTerminal: stdout === "terminal",
    stderrIsTerminal: stderr === "terminal",
    cwd,
    args: fields.slice(FIXED_FIELDS, argsEnd),
    env,
  };
}

export function encodeRecord(kind: RecordKind, content: string | number): Buffer {
  const isText = typeof content === "string";
  const length = isText ? Buffer.byteLength(content) : 0;
  const record = Buffer.allocUnsafe(HEAD_BYTES + length);
  record[0] = kind;
  record.writeUInt32LE(isText ? length : content, 1);
  if (isText) record.write(content, HEAD_BYTES);
  return record;
}
