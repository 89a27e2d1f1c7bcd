/**
 * A frame is its length, then its parts, each with a length of its own; lengths are 32-bit little-endian.
 * The first part is a JSON object, and the others are bytes.
 */

export interface Frame {
  message: Record<string, unknown>;
  blobs: Buffer[];
}

const LENGTH_BYTES = 4;

export function encodeFrame(message: object, blobs: Uint8Array[] = []): Buffer {
  const parts = [Buffer.from(JSON.stringify(message)), ...blobs];
  const frame = Buffer.allocUnsafe(
    parts.reduce((sum, part) => sum + LENGTH_BYTES + part.length, LENGTH_BYTES),
  );
  let at = frame.writeUInt32LE(frame.length - LENGTH_BYTES);
  for (const part of parts) {
    at = frame.writeUInt32LE(part.length, at);
    frame.set(part, at);
    at += part.length;
  }
  return frame;
}

const MAX_PARTS = 1 << 20;

function decodeFrame(body: Buffer): Frame {
  const parts: Buffer[] = [];
  for (let at = 0; at < body.length; ) {
    const start = at + LENGTH_BYTES;
    at = start + body.readUInt32LE(at);
    if (at > body.length || parts.length === MAX_PARTS) throw new Error("a frame's parts do not fit in it");
    parts.push(body.subarray(start, at));
  }
  const message = JSON.parse(parts[0]?.toString() ?? "");
  if (typeof message !== "object" || message === null) throw new Error("a frame holds no message");
  return { message, blobs: parts.slice(1) };
}

/** Cuts a stream into frames. It holds only the bytes that have come, whatever length a frame claims. */
export class FrameReader {
  /** The longest frame that may come next. */
  limit: number;
  #chunks: Buffer[] = [];
  #held = 0;
  #needed = LENGTH_BYTES;

  constructor(limit: number) {
    this.limit = limit;
  }

  /** Yields the frames that `chunk` completes. Throws on a malformed or oversized one. */
  *read(chunk: Buffer): Generator<Frame> {
    this.#chunks.push(chunk);
    this.#held += chunk.length;
    while (this.#held >= this.#needed) {
      const bytes = this.#chunks.length === 1 ? (this.#chunks[0] as Buffer) : Buffer.concat(this.#chunks);
      const length = bytes.readUInt32LE();
      if (length > this.limit) throw new Error("a frame is over the size limit");
      const end = LENGTH_BYTES + length;
      const complete = bytes.length >= end;
      const rest = complete ? bytes.subarray(end) : bytes;
      this.#chunks = rest.length > 0 ? [rest] : [];
      this.#held = rest.length;
      this.#needed = complete ? LENGTH_BYTES : end;
      if (complete) yield decodeFrame(bytes.subarray(LENGTH_BYTES, end));
    }
  }
}
