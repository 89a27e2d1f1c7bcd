/** The reads that Codex's permission profile denies. Its MCP servers run outside its sandbox. */
import { join, parse, resolve } from "node:path";
import { isObject, readSettingsText, textsAt, valueAt } from "../settings/read.ts";
import type { Surroundings } from "../settings/surroundings.ts";
import { parseToml } from "../settings/toml.ts";
import { accessRules, locate, type PathAccess } from "./path-access.ts";
import type { RuleGroup } from "./rule.ts";

const WORKSPACE = [":workspace_roots", ":project_roots"];
const isReadable = (access: unknown) => access !== "deny" && access !== "none";

/** `liveProfile` is the one that Codex sends with a tool call. It also holds what no file here shows. */
export function codexRules(around: Surroundings, liveProfile?: unknown): RuleGroup[] {
  const configured = [...profileEntries(around), ...requiredEntries(around)];
  const live = liveEntries(liveProfile, around)?.map(
    (entry) =>
      configured.find(
        ({ path, pattern, readable }) =>
          path === entry.path && pattern === entry.pattern && readable === entry.readable,
      ) ?? entry,
  );
  return accessRules(live ?? configured, around.boundary);
}

export const codexFolder = ({ env, home }: Pick<Surroundings, "env" | "home">) =>
  resolve(home, env.CODEX_HOME || ".codex");

const systemFolder = ({ env }: Surroundings) =>
  process.platform === "win32" ? join(env.ProgramData ?? "C:\\ProgramData", "OpenAI", "Codex") : "/etc/codex";

function readLayer({ isSandboxed }: Surroundings, folder: string, name = "config.toml") {
  const file = join(folder, name);
  const text = readSettingsText(file, isSandboxed);
  // Most files say nothing about it, and need no parsing.
  return text.includes("permissions") ? [{ file, values: parseToml(file, text) }] : [];
}

function profileEntries(around: Surroundings): PathAccess[] {
  const { env, home, workingFolders } = around;
  // In falling precedence.
  const layers = [
    ...readLayer(around, systemFolder(around), "requirements.toml"),
    ...readLayer(around, systemFolder(around), "managed_config.toml"),
    ...workingFolders.flatMap((folder) => readLayer(around, join(folder, ".codex"))),
    ...readLayer(around, codexFolder(around)),
    ...readLayer(around, systemFolder(around)),
  ];
  const setting = (...key: string[]) => layers.map(({ values }) => valueAt(values, key)).find(Boolean);

  // A profile, then those that it extends.
  const names = new Set([env.CODEX_PERMISSION_PROFILE ?? setting("default_permissions")]);
  const entries: PathAccess[] = [];
  for (const name of names) {
    if (typeof name !== "string") break;
    names.add(setting("permissions", name, "extends"));
    for (const { file, values } of layers) {
      const table = valueAt(values, ["permissions", name, "filesystem"]);
      for (const [key, value] of Object.entries(isObject(table) ? table : {})) {
        for (const [below, access] of Object.entries(isObject(value) ? value : { ".": value })) {
          const inWorkspace = WORKSPACE.includes(key);
          if (typeof access !== "string" || (key.startsWith(":") && !inWorkspace && key !== ":root"))
            continue;
          const written = inWorkspace ? below : join(key === ":root" ? "/" : key, below);
          for (const base of workingFolders) {
            entries.push({ ...locate(written, base, home), readable: isReadable(access), source: file });
          }
        }
      }
    }
  }
  return entries;
}

/** What an administrator denies under every profile. */
function requiredEntries(around: Surroundings): PathAccess[] {
  const folder = systemFolder(around);
  return readLayer(around, folder, "requirements.toml").flatMap(({ file, values }) =>
    textsAt(file, values, ["permissions", "filesystem", "deny_read"]).map((path) => ({
      ...locate(path, folder, around.home),
      readable: false,
      source: file,
    })),
  );
}

function liveEntries(profile: unknown, { home, boundary }: Surroundings): PathAccess[] | undefined {
  const listed = valueAt(profile, ["file_system", "entries"]);
  if (!Array.isArray(listed)) return undefined;
  const source = "Codex's permission profile";
  const { root } = parse(boundary);
  const entries = listed.flatMap((entry): PathAccess[] => {
    const at = (...key: string[]) => valueAt(entry, ["path", ...key]);
    const rest = { readable: isReadable(valueAt(entry, ["access"])), source };
    const [pattern, path] = [at("pattern"), at("value", "kind") === "root" ? root : at("path")];
    if (typeof pattern === "string") return [{ ...locate(pattern, boundary, home), ...rest }];
    return typeof path === "string" ? [{ path, pattern: "", ...rest }] : [];
  });
  // What a profile does not open is closed.
  const coversRoot = entries.some(({ path, pattern }) => path === root && !pattern);
  return coversRoot ? entries : [...entries, { path: root, pattern: "", readable: false, source }];
}
