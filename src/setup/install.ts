/** Finds the project, and the commands that start repo-search's programs in it. */
import { existsSync, statSync } from "node:fs";
import { delimiter, join, relative, sep } from "node:path";
import { RepoSearchError } from "../errors.ts";
import { parseCommand } from "../hook/grammar.ts";
import { ancestors, homeFolder, isWithin } from "../settings/folders.ts";

export interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

export interface Install {
  /** Whether the commands hold no path of this machine. */
  portable: boolean;
  /** What an agent types to run the CLI. */
  spelling: string;
  /** A shell command for Claude Code's hooks. */
  hookCommand(program: "repo-search-hook" | "repo-search-ctl"): string;
  /** Starts `repo-search-ctl` with no shell. `projectVariable` is the host's name for the project, if it has one. */
  ctl(projectVariable?: string): Launch;
}

const DIST = "node_modules/repo-search/dist";
const withSlashes = (path: string) => path.replaceAll(sep, "/");

export function shellWord(text: string): string {
  return parseCommand(`x ${text}`)?.[0]?.words[1] === text ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
}

/** The nearest folder with repo-search among its dependencies. */
function dependentFolder(cwd: string): string | undefined {
  return [cwd, ...ancestors(cwd)].find(
    (folder) =>
      !isWithin(folder, homeFolder(process.env)) && existsSync(join(folder, DIST, "repo-search-ctl.cjs")),
  );
}

/** The top of the work tree. Outside git, the package that depends on repo-search, or else `cwd`. */
export function projectAround(cwd: string, boundary: string): string {
  return existsSync(join(boundary, ".git")) ? boundary : (dependentFolder(cwd) ?? cwd);
}

export function findInstall(cwd: string, project: string): Install {
  const dependent = dependentFolder(cwd);
  const subfolder =
    dependent && isWithin(project, dependent) ? withSlashes(relative(project, dependent)) : undefined;
  // The folder's name goes into shell commands, a script and a permission rule, so it must be plain in all.
  if (subfolder !== undefined && /^[\w@./-]*$/.test(subfolder))
    return localInstall(subfolder && `/${subfolder}`);
  return isOnPath() ? GLOBAL_INSTALL : pinnedInstall(withSlashes(__dirname));
}

function localInstall(subfolder: string): Install {
  // `.mcp.json` cannot name the project's folder, so Node's own look-up finds the package from any subfolder.
  const start = `(process.env.CLAUDE_PROJECT_DIR||'.')+'${subfolder}/'`;
  const script = `require(path.join(require.resolve('repo-search',{paths:[${start}]}),'../repo-search-ctl.cjs'))`;
  return {
    portable: true,
    // Without --no-install, npx would run whatever the registry has under this name when the package is missing.
    spelling: subfolder ? `.${subfolder}/node_modules/.bin/repo-search` : "npx --no-install repo-search",
    hookCommand: (program) => `node "$CLAUDE_PROJECT_DIR${subfolder}/${DIST}/${program}.cjs"`,
    ctl: (project) => ({
      command: "node",
      args: project
        ? [`${project}${subfolder}/${DIST}/repo-search-ctl.cjs`]
        : ["-e", script, "repo-search-ctl"],
    }),
  };
}

const GLOBAL_INSTALL: Install = {
  portable: true,
  spelling: "repo-search",
  hookCommand: (program) => program,
  // On Windows npm installs a batch file, which only cmd can start.
  ctl: () =>
    process.platform === "win32"
      ? { command: "cmd", args: ["/c", "repo-search-ctl"] }
      : { command: "repo-search-ctl", args: [] },
};

/** Folders that npm and npx put on the path for one command do not count. */
function isOnPath(): boolean {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => folder !== "" && !/node_modules[\\/]\.bin/.test(folder))
    .some((folder) => existsSync(join(folder, "repo-search-ctl")));
}

function pinnedInstall(dist: string): Install {
  const problem = /\/(?:_npx|dlx)\//.test(dist)
    ? "is running from a temporary cache"
    : /[*$\\\p{Cc}]/u.test(dist) &&
      "is in a folder whose name an agent would take for a wildcard or a variable";
  if (problem) {
    throw new RepoSearchError(
      "settings",
      `repo-search ${problem}; install it in the project or globally first`,
    );
  }
  const cli = `${dist}/repo-search.cjs`;
  return {
    portable: false,
    spelling: statSync(cli).mode & 0o100 ? shellWord(cli) : `node ${shellWord(cli)}`,
    hookCommand: (program) => `node ${shellWord(`${dist}/${program}.cjs`)}`,
    ctl: () => ({ command: "node", args: [`${dist}/repo-search-ctl.cjs`] }),
  };
}
