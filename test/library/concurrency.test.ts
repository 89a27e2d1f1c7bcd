import { getEventListeners } from "node:events";
import { stat } from "node:fs/promises";
import { expect, it } from "vitest";
import { library, makeRepo } from "../support/index.ts";

const root = makeRepo({ a: "hit\n" });
const search = (signal?: AbortSignal) => library.search({ root, pattern: "hit", signal });

it("fails at once when its signal has fired, with the reason as the cause", async () => {
  const signal = AbortSignal.abort("enough");
  await expect(search(signal)).rejects.toMatchObject({ code: "aborted", cause: "enough" });
  expect(() => library.searchSync({ root, pattern: "hit", signal })).toThrow("aborted");
});

it("fails when aborted while running, and leaves no listener behind", async () => {
  const controller = new AbortController();
  await search(controller.signal);
  const running = search(controller.signal);
  controller.abort();
  await expect(running).rejects.toMatchObject({ code: "aborted" });
  expect(getEventListeners(controller.signal, "abort")).toEqual([]);
});

it("puts one listener on a signal that many calls share, and fails them all", async () => {
  const controller = new AbortController();
  const calls = Array.from({ length: 20 }, () => search(controller.signal).catch((error) => error.code));
  expect(getEventListeners(controller.signal, "abort")).toHaveLength(1);
  controller.abort();
  expect(await Promise.all(calls)).toEqual(Array(20).fill("aborted"));
});

it("fails an aborted call that is still waiting before any running one ends", async () => {
  const controller = new AbortController();
  const running = Array.from({ length: 8 }, () => search());
  const waiting = search(controller.signal);
  controller.abort();
  await expect(Promise.race([...running, waiting])).rejects.toMatchObject({ code: "aborted" });
  expect((await Promise.all(running)).map(({ matches }) => matches.length)).toEqual(Array(8).fill(1));
});

it("does not queue the program's own file calls behind its searches", async () => {
  let finished = 0;
  const searches = Array.from({ length: 2000 }, () => search().then(() => finished++));
  await stat(root);
  expect(finished).toBeLessThan(1900);
  await Promise.all(searches);
});
