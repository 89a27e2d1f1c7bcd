/** Packs the built product once, and installs it as a user would: in a project, and globally. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    installs: { local: string; global: string };
  }
}

export default function pack({ provide }: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), "repo-search-installs-"));
  const npm = (cwd: string, ...args: string[]) =>
    execFileSync("npm", [...args, "--ignore-scripts", "--offline", "--no-audit", "--no-fund"], {
      cwd,
      env: { PATH: process.env.PATH, HOME: folder },
      stdio: "pipe",
    });
  npm(fileURLToPath(new URL("../../..", import.meta.url)), "pack", "--pack-destination", folder);
  const tarball = join(folder, `${readdirSync(folder).find((name) => name.endsWith(".tgz"))}`);

  const installs = { local: join(folder, "local"), global: join(folder, "global") };
  mkdirSync(installs.local);
  writeFileSync(join(installs.local, "package.json"), "{}");
  npm(installs.local, "install", tarball);
  npm(folder, "install", "--global", "--prefix", installs.global, tarball);
  provide("installs", installs);
  return () => rmSync(folder, { recursive: true });
}
