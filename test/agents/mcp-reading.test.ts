import { expect, it } from "vitest";
import { makeRepo } from "../support/index.ts";
import { connect } from "./support/mcp.ts";

const text = Array.from({ length: 3000 }, (_, at) => `line ${at + 1}\n`).join("");
const root = makeRepo({ "n.txt": text, "src/a": "", "src/b": "" });
const facts = "n.txt: file, 28,893 bytes, 3,000 lines";

it("reads one file by Read's offset and limit", async () => {
  const { answer } = await connect(root);
  const read = (args: object) => answer("inventory", { file_path: "n.txt", ...args });
  expect(await read({ limit: 2 })).toBe(`${facts}\n  1: line 1\n  2: line 2\n`);
  expect(await read({ offset: 10, limit: 1 })).toBe(`${facts}\n  10: line 10\n`);
  expect(await read({ offset: 3000 })).toBe(`${facts}\n  3000: line 3000\n`);
  expect(await read({ offset: 3001 })).toBe(`${facts}, the range is past the end\n`);

  const cut = await read({ offset: 10, max_output_bytes: 1024 });
  const next = Number(/continue with offset: (\d+)/.exec(cut)?.[1]);
  expect(cut).toContain(`  ${next - 1}: line ${next - 1}\nINCOMPLETE`);
  expect(await answer("inventory", { path: "src", offset: 2 })).toContain("(continued)\n  b\n");
});
