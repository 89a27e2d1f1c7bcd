import { expect, it } from "vitest";
import { connect } from "../agents/support/mcp.ts";
import { sampleRepo } from "./sample.ts";

const root = sampleRepo();

it("ranks with output_mode: ranked, whatever a model sends beside it", async () => {
  const { answer } = await connect(root);
  const text = await answer("search", {
    pattern: "coupon discount",
    output_mode: "ranked",
    "-i": true,
    "-C": 2,
  });
  expect(text).toMatch(/^src\/cart.ts:\d+-11 {2}\[method Cart.redeem\]\n.*not exhaustive\n$/s);
});

it("follows no matches for several words with hits that are labelled as not exact", async () => {
  const { answer } = await connect(root);
  const pattern = "retry failing requests";
  expect(await answer("search", { pattern })).toMatch(
    /^no matches\n(.*\n)*not exact: .*\nsrc\/net\/client.py:4-7/,
  );
  for (const exact of [
    { pattern, regex: false },
    { pattern: "retry_failing" },
    { pattern: "failed request" },
    { pattern, type: "go" },
  ]) {
    expect(await answer("search", exact)).not.toContain("not exact");
  }
});

it("finds files by a fuzzy name, and names the nearest to a glob that selects nothing", async () => {
  const { answer, refusal } = await connect(root);
  expect(await answer("files", { fuzzy: "codec disk" })).toMatch(
    /^src\/disk\/codec.py\nnotice: the nearest names/,
  );
  expect(await answer("files", { glob: "**/SessionStore.*" })).toContain(
    "the nearest is src/session-store.ts",
  );
  expect(await refusal("search", { pattern: "x", path: "src/crat.ts" })).toContain(
    "the nearest is src/cart.ts",
  );
});
