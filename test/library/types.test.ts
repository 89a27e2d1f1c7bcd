/** Compiles programs against the built declarations, as a dependent's compiler would. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { makeDependent, makeTree, onWine, projectRoot, runNode } from "../support/index.ts";

const program = readFileSync(new URL("typed-program.ts", import.meta.url));

it.skipIf(onWine)(
  "accepts right calls, refuses wrong ones, and closes a repository after `await using`",
  () => {
    const compilerOptions = {
      strict: true,
      exactOptionalPropertyTypes: true,
      module: "nodenext",
      target: "es2022",
      // No Node types, and nothing that declares `Symbol.asyncDispose`.
      lib: ["es2022", "dom"],
      types: [],
      skipDefaultLibCheck: true,
    };
    const project = makeDependent({
      "program.mts": program,
      "tsconfig.json": JSON.stringify({ compilerOptions }),
    });
    const tsc = join(projectRoot, "node_modules/typescript/bin/tsc");
    expect(runNode([tsc], { cwd: project })).toMatchObject({ stdout: "", status: 0 });
    const ran = runNode([join(project, "program.mjs")], { cwd: makeTree({ "a.txt": "x\n" }) });
    expect(ran).toMatchObject({ stdout: "a.txt 1 closed\n", stderr: "" });
  },
);
