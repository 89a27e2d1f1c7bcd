/** Finds and reads the files of Claude Code's settings. */
import { existsSync, readdirSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { isWithin } from "./folders.ts";
import { type JsonObject, parseSettings, readSettingsText, valueAt } from "./read.ts";
import type { Surroundings } from "./surroundings.ts";

/** In rising precedence. */
const SCOPES = ["user", "project", "local", "managed"] as const;

interface Source {
  file: string;
  scope: (typeof SCOPES)[number];
  /** Where a rule's `/path` starts. */
  anchors: string[];
  /** Where a rule's `./path` starts: each folder that the agent may be working in. */
  workingFolders: string[];
}

export interface ClaudeSettings extends Source {
  values: JsonObject;
}

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

/** Every file that may apply, the nearest first. */
export function readClaudeSettings(around: Surroundings): ClaudeSettings[] {
  return [...projectSources(around), ...userSources(around), ...managedSources(around)].flatMap((source) => {
    const text = readSettingsText(source.file, around.isSandboxed);
    return text ? { ...source, values: parseSettings(source.file, text) } : [];
  });
}

/** The files of the highest scope that sets a key. There can be several, as there can be several projects. */
export function deciding(all: ClaudeSettings[], key: string[]): ClaudeSettings[] {
  const setting = all.filter(({ values }) => valueAt(values, key) !== undefined);
  const highest = SCOPES.findLast((scope) => setting.some((each) => each.scope === scope));
  return setting.filter(({ scope }) => scope === highest);
}

function projectSources({ workingFolders, startFolder, mainCheckout, boundary }: Surroundings): Source[] {
  const folders = new Set([...workingFolders, ...(mainCheckout ? [mainCheckout] : [])]);
  return [...folders].flatMap((folder): Source[] => {
    const settings = `${folder}${sep}.claude`;
    if (!existsSync(settings)) return [];
    // An agent that enters a worktree brings its rules along.
    const anchors = folder === mainCheckout ? [folder, boundary] : [folder];
    const reached =
      folder === mainCheckout || folder === startFolder
        ? workingFolders
        : workingFolders.filter((inner) => isWithin(folder, inner));
    return [
      { file: `${settings}${sep}settings.json`, scope: "project", anchors, workingFolders: reached },
      // This one lives at the top of the repository wherever the agent was started.
      {
        file: `${settings}${sep}settings.local.json`,
        scope: "local",
        anchors: reached,
        workingFolders: reached,
      },
    ];
  });
}

function userSources({ env, home, workingFolders }: Surroundings): Source[] {
  const folders = [
    `${home}${sep}.claude`,
    ...(env.CLAUDE_CONFIG_DIR ? [resolve(home, env.CLAUDE_CONFIG_DIR)] : []),
  ];
  return folders.filter(existsSync).flatMap((folder): Source[] => [
    { file: `${folder}${sep}settings.json`, scope: "user", anchors: [folder], workingFolders },
    // The cached copy of what an organisation's server sends.
    {
      file: `${folder}${sep}remote-settings.json`,
      scope: "managed",
      anchors: workingFolders,
      workingFolders,
    },
  ]);
}

function managedSources({ workingFolders }: Surroundings): Source[] {
  const folder = MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code";
  if (!existsSync(folder)) return [];
  const dropIns = join(folder, "managed-settings.d");
  const names = existsSync(dropIns) ? readdirSync(dropIns).filter((name) => /^[^.].*\.json$/.test(name)) : [];
  const files = [join(folder, "managed-settings.json"), ...names.map((name) => join(dropIns, name))];
  return files.map((file) => ({ file, scope: "managed", anchors: workingFolders, workingFolders }));
}
