import { describe, expect, test } from "vitest";
import { onLinux } from "../engine/helpers.ts";
import { makeRepo } from "../support/index.ts";
import { inChild } from "./child.ts";

describe.runIf(onLinux)("once a search has mapped a file, a SIGBUS from elsewhere", () => {
  const root = makeRepo({ large: `${"filler\n".repeat(1e6)}hit\n` });
  const withoutCoreFile = ["sh", "-c", 'ulimit -c 0 && exec "$@"', "sh"];

  test("reaches the handler that the program had", async () => {
    const heard = await inChild({ root }, async ({ library, require }, { root }) => {
      const signalled = require("node:events").once(process, "SIGBUS");
      await library.search({ root, pattern: "hit" });
      const keepAlive = setInterval(() => {}, 1000);
      process.kill(process.pid, "SIGBUS");
      const [name] = await signalled;
      clearInterval(keepAlive);
      return name;
    });
    expect(heard).toBe("SIGBUS");
  });

  test("ends a program that had none", async () => {
    const run = inChild(
      { root },
      async ({ library, require }, { root }) => {
        await library.search({ root, pattern: "hit" });
        const caught = /^SigCgt:.*(..)$/m.exec(require("node:fs").readFileSync("/proc/self/status", "utf8"));
        const bit = 1 << (require("node:os").constants.signals.SIGBUS - 1);
        if (!(Number(`0x${caught?.[1]}`) & bit)) throw new Error("the search installed no handler");
        process.kill(process.pid, "SIGBUS");
        return "survived";
      },
      withoutCoreFile,
    );
    await expect(run).rejects.toMatchObject({ signal: "SIGBUS" });
  });
});
