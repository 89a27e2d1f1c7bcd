import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { readSettingsText } from "./read.ts";

/** A Claude Code settings file that may apply, and the folders that its rules are anchored at. */
export interface SettingsSource {
  file: string;
  /** Where `/path` starts. */
  anchors: string[];
  /** Where `./path` starts: each folder that the agent may be working in. */
  workingFolders: string[];
}

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

export function homeFolder(): string {
  // Loading node:os costs more than all the rest of this file.
  const fromEnvironment = process.platform === "win32" ? process.env.USERPROFILE : process.env.HOME;
  return resolve(fromEnvironment || process.getBuiltinModule("node:os").homedir());
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/**
 * A subprocess cannot tell where the agent was started, so every folder that it could have been counts.
 * That way no `cd`, into a subfolder or a nested repository, lifts a rule.
 */
export function settingsSources(cwd: string, boundary: string): SettingsSource[] {
  const { CLAUDE_CONFIG_DIR, CLAUDE_PROJECT_DIR } = process.env;
  const home = homeFolder();
  const named = CLAUDE_PROJECT_DIR ? [resolve(CLAUDE_PROJECT_DIR)] : [];
  const workingFolders = [...new Set([cwd, ...foldersAbove(cwd, boundary, home), ...named])];
  const everywhere = (file: string, anchors = workingFolders) => ({ file, anchors, workingFolders });

  const userFolders = [`${home}${sep}.claude`, ...(CLAUDE_CONFIG_DIR ? [resolve(CLAUDE_CONFIG_DIR)] : [])];
  return [
    ...workingFolders.flatMap((folder) =>
      projectSources(
        folder,
        named.includes(folder) ? workingFolders : workingFolders.filter((inner) => isWithin(folder, inner)),
      ),
    ),
    ...mainCheckoutFiles(boundary).map((file) => everywhere(file)),
    ...userFolders.filter(existsSync).map((folder) => everywhere(`${folder}${sep}settings.json`, [folder])),
    ...managedFiles().map((file) => everywhere(file)),
  ];
}

/** Those in the boundary, and the projects around it. Where nothing marks a project, any folder may be one. */
function foldersAbove(cwd: string, boundary: string, home: string): string[] {
  const isProject = (folder: string) =>
    existsSync(`${folder}${sep}.git`) || existsSync(`${folder}${sep}.claude`);
  const above = ancestors(cwd).filter((folder) => !isWithin(folder, home));
  const marked = above.filter((folder) => isWithin(boundary, folder) || isProject(folder));
  return marked.length > 0 || isProject(cwd) ? marked : above;
}

export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [] : [parent, ...ancestors(parent)];
}

function projectSources(folder: string, workingFolders: string[]): SettingsSource[] {
  const settings = `${folder}${sep}.claude`;
  if (!existsSync(settings)) return [];
  return [
    { file: `${settings}${sep}settings.json`, anchors: [folder], workingFolders },
    // This one lives at the top of the repository wherever the agent was started.
    { file: `${settings}${sep}settings.local.json`, anchors: workingFolders, workingFolders },
  ];
}

/** In a linked worktree the local settings are those of the main checkout. */
function mainCheckoutFiles(boundary: string): string[] {
  const git = `${boundary}${sep}.git`;
  if (existsSync(`${git}${sep}HEAD`) || !statSync(git, { throwIfNoEntry: false })?.isFile()) return [];
  const main = /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/]/.exec(readSettingsText(git))?.[1];
  return main ? [resolve(boundary, main, ".claude", "settings.local.json")] : [];
}

function managedFiles(): string[] {
  const folder = MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code";
  if (!existsSync(folder)) return [];
  const dropIns = join(folder, "managed-settings.d");
  const names = existsSync(dropIns) ? readdirSync(dropIns).filter((name) => /^[^.].*\.json$/.test(name)) : [];
  return [join(folder, "managed-settings.json"), ...names.map((name) => join(dropIns, name))];
}
