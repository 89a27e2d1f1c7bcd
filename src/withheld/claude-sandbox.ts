/** What Claude Code's sandbox hides from commands. An MCP server and the index host run outside it. */
import { type ClaudeSettings, deciding } from "../settings/claude.ts";
import { textsAt, valueAt } from "../settings/read.ts";
import type { Surroundings } from "../settings/surroundings.ts";
import { accessRules, locate, type PathAccess } from "./path-access.ts";
import type { RuleGroup } from "./rule.ts";

const ENABLED = ["sandbox", "enabled"];
const filesystem = (key: string) => ["sandbox", "filesystem", key];

export function sandboxRules(all: ClaudeSettings[], { env, home, boundary }: Surroundings): RuleGroup[] {
  const isOn = env.SANDBOX_RUNTIME || deciding(all, ENABLED).some(({ values }) => valueAt(values, ENABLED));
  if (!isOn) return [];
  const managed = all.filter(({ scope }) => scope === "managed");
  const isLocked = managed.some(({ values }) => valueAt(values, filesystem("allowManagedReadPathsOnly")));

  const entries = ({ file, anchors }: ClaudeSettings, paths: string[], readable: boolean): PathAccess[] =>
    paths.flatMap((path) => anchors.map((base) => ({ ...locate(path, base, home), readable, source: file })));
  const listed = ({ file, values }: ClaudeSettings, key: string) => textsAt(file, values, filesystem(key));
  const closed = all.flatMap((each) =>
    entries(each, [...listed(each, "denyRead"), ...credentials(each)], false),
  );
  const opened = (isLocked ? managed : all).flatMap((each) => entries(each, listed(each, "allowRead"), true));
  return accessRules([...closed, ...opened], boundary);
}

/** Files that the sandbox denies, or shows with their secrets masked. */
function credentials({ values }: ClaudeSettings): string[] {
  const files = [valueAt(values, ["sandbox", "credentials", "files"])].flat();
  return files.map((file) => valueAt(file, ["path"])).filter((path) => typeof path === "string");
}
