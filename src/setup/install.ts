/** Finds the project, and the commands that start repo-search's programs in it. */
import { existsSync } from "node:fs";
import { delimiter, join, relative, sep } from "node:path";
import { RepoSearchError } from "../errors.ts";
import { ancestors, homeFolder, isWithin } from "../settings/folders.ts";

export interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

type Program = "repo-search-hook" | "repo-search-ctl";

export interface Install {
  /** Whether the commands hold no path of this machine. */
  portable: boolean;
  /** Starts a program as a hook of Claude Code, with no shell. */
  hook(program: Program): Launch;
  /** Starts `repo-search-ctl` with no shell. `projectVariable` is the host's name for the project, if it has one. */
  ctl(projectVariable?: string): Launch;
}

const DIST = "node_modules/repo-search/dist";
const withSlashes = (path: string) => path.replaceAll(sep, "/");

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

/** With no `project`, the commands have to work in every one. */
export function findInstall(project: string | undefined): Install {
  const dependent = project && dependentFolder(process.cwd());
  const subfolder =
    dependent && isWithin(project, dependent) ? withSlashes(relative(project, dependent)) : undefined;
  // The folder's name goes into a script, so it must be plain.
  if (subfolder !== undefined && /^[\w@./-]*$/.test(subfolder))
    return localInstall(subfolder && `/${subfolder}`);
  return isOnPath() ? globalInstall() : pinnedInstall();
}

function localInstall(subfolder: string): Install {
  // Node's own look-up finds the package from any subfolder. A fresh worktree borrows that of the main checkout.
  const script = [
    "const cwd=process.env.CLAUDE_PROJECT_DIR||'.'",
    `const from=top=>require.resolve('repo-search',{paths:[top+'${subfolder}/']})`,
    "const git=()=>child_process.execFileSync('git',['-C',cwd,'rev-parse','--git-common-dir'])",
    "let found;try{found=from(cwd)}catch{found=from(path.resolve(cwd,git()+'/..'))}",
    "require(path.join(found,'..',process.argv[1]+'.cjs'))",
  ].join(";");
  const hook = (program: Program) => ({ command: "node", args: ["-e", script, program] });
  return {
    portable: true,
    hook,
    ctl: (project) =>
      project
        ? { command: "node", args: [`${project}${subfolder}/${DIST}/repo-search-ctl.cjs`] }
        : hook("repo-search-ctl"),
  };
}

function globalInstall(): Install {
  const hook = (command: Program) => ({ command, args: [] });
  if (process.platform !== "win32") return { portable: true, hook, ctl: () => hook("repo-search-ctl") };
  // On Windows npm installs a batch file, which only cmd can start.
  return { ...pinnedInstall(), ctl: () => ({ command: "cmd", args: ["/c", "repo-search-ctl"] }) };
}

/** Folders that npm and npx put on the path for one command do not count. */
function isOnPath(): boolean {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => folder !== "" && !/node_modules[\\/]\.bin/.test(folder))
    .some((folder) => existsSync(join(folder, "repo-search-ctl")));
}

function pinnedInstall(): Install {
  const hook = (program: Program) => ({ command: "node", args: [`${ownFolder()}/${program}.cjs`] });
  return { portable: false, hook, ctl: () => hook("repo-search-ctl") };
}

/** The folder of the running programs, if settings can name it. */
export function ownFolder(): string {
  const dist = withSlashes(__dirname);
  const problem = /\/(?:_npx|dlx)\//.test(dist)
    ? "is running from a temporary cache"
    : /[$\p{Cc}]/u.test(dist) && "is in a folder whose name an agent would take for a variable";
  if (!problem) return dist;
  throw new RepoSearchError(
    "settings",
    `repo-search ${problem}; install it in the project or globally first`,
  );
}
