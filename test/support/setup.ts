/** Runs before each test file, so that no test sees the real home folder, git settings or index host. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "vitest";
import { findHost } from "../../src/host/record.ts";
import { ctl } from "./product.ts";
import { removeScratch, scratchFolder } from "./scratch.ts";

const base = scratchFolder();
const home = join(base, "home");
mkdirSync(home);
writeFileSync(
  join(home, ".gitconfig"),
  "[user]\n\tname = Test\n\temail = test@example.invalid\n[init]\n\tdefaultBranch = main\n",
);

for (const name of Object.keys(process.env)) {
  if (
    /^(GIT_|CLAUDE|CODEX_|CURSOR_|GEMINI_|SANDBOX_|BASH_MAX_|MAX_MCP_|XDG_|RIPGREP_|NO_COLOR$|FORCE_COLOR$|NODE_EXTRA_CA_CERTS$)/.test(
      name,
    )
  )
    delete process.env[name];
}
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  LOCALAPPDATA: base,
  XDG_RUNTIME_DIR: base,
  GIT_CONFIG_NOSYSTEM: "1",
});

afterAll(() => {
  // An MCP server starts a host, which would outlive it.
  if (findHost()) ctl(base, ["index", "stop"]);
  removeScratch();
});
