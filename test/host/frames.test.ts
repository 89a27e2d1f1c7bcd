import fc from "fast-check";
import { expect, it } from "vitest";
import { encodeFrame, type Frame, FrameReader } from "../../src/host/frames.ts";
import { property } from "../engine/property.ts";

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

const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

property("gives back the frames however the stream is cut", 500, fc.tuple(frames, sizes), ([sent, sizes]) => {
  const bytes = encode(sent);
  const reader = new FrameReader(4096);
  const received = [];
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const start = at;
    at += sizes[turn % sizes.length] as number;
    received.push(...reader.read(bytes.subarray(start, at)));
  }
  expect(received).toEqual(sent);
});

property("never gives a frame that was cut short", 500, fc.tuple(frame, fc.nat()), ([sent, cut]) => {
  const bytes = encode([sent]);
  expect([...new FrameReader(4096).read(bytes.subarray(0, cut % bytes.length))]).toEqual([]);
});

const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });

property(
  "gives well-formed frames or an error for damaged bytes",
  500,
  fc.tuple(frames, damage),
  ([sent, changes]) => {
    const bytes = encode(sent);
    for (const [at, value] of changes) bytes[at % bytes.length] = value;
    let received: Frame[];
    try {
      received = [...new FrameReader(4096).read(bytes)];
    } catch (error) {
      expect(error).toBeInstanceOf(Error);
      expect(error).not.toBeInstanceOf(TypeError);
      return;
    }
    const held = received.flatMap(({ blobs }) => blobs).reduce((sum, blob) => sum + blob.length, 0);
    expect(held).toBeLessThan(bytes.length);
    for (const { message } of received) expect(message).toBeInstanceOf(Object);
  },
);

it("refuses an oversized frame from its length alone", () => {
  expect(() => [...new FrameReader(1024).read(Buffer.of(1, 4, 0, 0))]).toThrow("size limit");
});
