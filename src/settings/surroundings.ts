import { existsSync } from "node:fs";
import { resolve, sep } from "node:path";
import type { Environment } from "../agent-hosts.ts";
import { ancestors, homeFolder, isWithin, mainCheckoutOf } from "./folders.ts";

const SANDBOX_VARIABLES = ["SANDBOX_RUNTIME", "CODEX_SANDBOX", "CODEX_PERMISSION_PROFILE"];

/** Where to look for the settings that bind a call. */
export interface Surroundings {
  cwd: string;
  env: Environment;
  home: string;
  boundary: string;
  /**
   * Nearest first. A subprocess cannot tell where the agent was started, so every folder that it could have been
   * counts. That way no `cd`, into a subfolder or a nested repository, lifts a rule.
   */
  workingFolders: string[];
  /** Where the agent is known to have started. */
  startFolder?: string;
  /** In a linked worktree, the checkout that the agent may have come from. */
  mainCheckout?: string;
  /** A host's sandbox can hide settings, and then enforces its denials itself. */
  isSandboxed: boolean;
}

export function surroundingsOf(
  cwd: string,
  boundary: string,
  env: Environment,
  startedIn = env.CLAUDE_PROJECT_DIR,
): Surroundings {
  const home = homeFolder(env);
  const startFolder = startedIn ? resolve(cwd, startedIn) : undefined;
  const workingFolders = [...new Set([cwd, ...foldersAbove(cwd, boundary, home), startFolder ?? cwd])];
  const isSandboxed = SANDBOX_VARIABLES.some((name) => env[name]);
  return {
    isSandboxed,
    cwd,
    env,
    home,
    boundary,
    workingFolders,
    startFolder,
    mainCheckout: mainCheckoutOf(boundary),
  };
}

/** Those in the boundary, and the projects around it. Where nothing marks a project, any folder may be one. */
function foldersAbove(cwd: string, boundary: string, home: string): string[] {
  const isProject = (folder: string) =>
    existsSync(`${folder}${sep}.git`) || existsSync(`${folder}${sep}.claude`);
  const above = ancestors(cwd).filter((folder) => !isWithin(folder, home));
  const marked = above.filter((folder) => isWithin(boundary, folder) || isProject(folder));
  return marked.length > 0 || isProject(cwd) ? marked : above;
}
