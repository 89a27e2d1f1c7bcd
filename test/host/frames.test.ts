import fc from "fast-check";
import { expect, it } from "vitest";
import { encodeFrame, FrameReader } from "../../src/host/frames.ts";

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) };

const frame = fc.record({
  message: fc.record({ text: fc.string({ unit: "binary" }), number: fc.integer() }),
  blobs: fc.array(
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    { maxLength: 3 },
  ),
});
const frames = fc.array(frame, { minLength: 1, maxLength: 4 });
const encode = (sent: { message: object; blobs: Buffer[] }[]) =>
  Buffer.concat(sent.map(({ message, blobs }) => encodeFrame(message, blobs)));

it("gives back the frames however the stream is cut", () => {
  const property = fc.property(
    frames,
    fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 }),
    (sent, sizes) => {
      const bytes = encode(sent);
      const reader = new FrameReader(4096);
      const received = [];
      for (let at = 0, turn = 0; at < bytes.length; turn++) {
        const start = at;
        at += sizes[turn % sizes.length] as number;
        received.push(...reader.read(bytes.subarray(start, at)));
      }
      expect(received).toEqual(sent);
    },
  );
  fc.assert(property, RUNS);
});

it("never gives a frame that was cut short", () => {
  const property = fc.property(frame, fc.nat(), (sent, cut) => {
    const bytes = encode([sent]);
    expect([...new FrameReader(4096).read(bytes.subarray(0, cut % bytes.length))]).toEqual([]);
  });
  fc.assert(property, RUNS);
});

it("gives well-formed frames or an error for damaged bytes", () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.property(frames, damage, (sent, changes) => {
    const bytes = encode(sent);
    for (const [at, value] of changes) bytes[at % bytes.length] = value;
    try {
      const received = [...new FrameReader(4096).read(bytes)];
      const held = received.flatMap(({ blobs }) => blobs).reduce((sum, blob) => sum + blob.length, 0);
      return held < bytes.length && received.every(({ message }) => message instanceof Object);
    } catch (error) {
      return error instanceof Error && !(error instanceof TypeError);
    }
  });
  fc.assert(property, RUNS);
});

it("refuses an oversized frame from its length alone", () => {
  expect(() => [...new FrameReader(1024).read(Buffer.of(1, 4, 0, 0))]).toThrow("size limit");
});
