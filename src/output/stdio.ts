/** Standard streams by descriptor. Setting up `process.stdout` for a pipe takes longer than a small search. */
import { fstatSync, readSync, statSync, writeSync } from "node:fs";
import { systemCode } from "../errors.ts";

export const STDOUT = 1;
export const STDERR = 2;

const FLUSH_AT = 64 * 1024;

export interface Output {
  isTerminal(): boolean;
  write(text: string): void;
}

export interface Streams {
  stdout: Output;
  stderr: Output;
}

const outputTo = (descriptor: typeof STDOUT | typeof STDERR): Output => ({
  isTerminal: () => isTerminal(descriptor),
  write: (text) => print(descriptor, text),
});

export const processStreams: Streams = { stdout: outputTo(STDOUT), stderr: outputTo(STDERR) };

function isTerminal(descriptor: number): boolean {
  // Loading node:tty loads node:net, so rule out the usual cases first. Windows cannot stat every handle.
  if (process.platform !== "win32") {
    const stats = fstatSync(descriptor);
    if (!stats.isCharacterDevice() || stats.rdev === statSync("/dev/null").rdev) return false;
  }
  return process.getBuiltinModule("node:tty").isatty(descriptor);
}

/** Repeats a call on a descriptor that another process has left non-blocking. */
function patiently(call: () => number): number {
  for (let pauseMs = 0.01; ; pauseMs = Math.min(2 * pauseMs, 20)) {
    try {
      return call();
    } catch (error) {
      if (systemCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
}

export function print(descriptor: typeof STDOUT | typeof STDERR, text: string): void {
  if (text === "") return;
  if (process.platform === "win32" && isTerminal(descriptor)) {
    // A console takes UTF-16, which only the stream converts to.
    (descriptor === STDOUT ? process.stdout : process.stderr).write(text);
    return;
  }
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += patiently(() => writeSync(descriptor, bytes, done));
}

export type BufferedOutput = ReturnType<typeof buffered>;

/** Passes on what is written in few large pieces. */
export function buffered(output: Output) {
  let pending = "";
  function flush(): void {
    output.write(pending);
    pending = "";
  }
  function write(text: string): void {
    pending += text;
    if (pending.length >= FLUSH_AT) flush();
  }
  return { write, flush };
}

export function printBuffered(output: Output, render: (write: (text: string) => void) => void): void {
  const { write, flush } = buffered(output);
  render(write);
  flush();
}

/** The reader has gone, as after `| head -1`. */
export const isClosedPipe = (error: unknown) =>
  ["EPIPE", "EOF", "ECONNRESET"].includes(systemCode(error) ?? "");

/** Reads standard input to its end, or to one byte past `limit`. */
export function readStdin(limit: number): Buffer {
  // Pages that are never written to cost nothing.
  const buffer = Buffer.allocUnsafeSlow(limit + 1);
  let length = 0;
  for (let read = 1; read > 0 && length <= limit; length += read) {
    read = patiently(() => readSync(0, buffer, length, buffer.length - length, null));
  }
  return buffer.subarray(0, length);
}
