/** Which folder a call searches: the one that the agent is in, within the server's repository and its worktrees. */
import { existsSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, parse, relative, resolve } from "node:path";
import { RepoSearchError, usageError } from "../errors.ts";
import { boundaryOf } from "../native/calls.ts";
import { ancestors, homeFolder, isWithin, realOrSame, sharedGitFolder } from "../settings/folders.ts";

export interface Project {
  /** The real path of the folder that is served. In another worktree, the same folder of that one is. */
  root: string;
  boundary: string;
  /** Absent outside git. */
  gitFolder?: string;
  /** Whether the user chose it, with `--root`. */
  isNamed: boolean;
}

/** Where one call works. */
export interface Workplace {
  project: Project;
  /** Stands for the working directory. */
  folder: string;
  boundary: string;
  /** Whether the call is held to `folder`, because its boundary is wider than what is served. */
  confine: boolean;
}

export interface Whereabouts {
  /** The call's own field, which the model or the hook sets. */
  cwd?: string;
  /** What the client says it works in. */
  clientFolders: string[];
  paths: readonly string[];
}

export function projectAt(folder: string, isNamed = false): Project {
  const root = realFolder(folder);
  const boundary = boundaryOf(root);
  return { root, boundary, gitFolder: sharedGitFolder(boundary), isNamed };
}

/** Editors start servers in the home folder or above it. Nobody means those as a project. */
export function projectUnlessHome(folder: string): Project | undefined {
  const isHome =
    isWithin(realOrSame(folder), realOrSame(homeFolder(process.env))) || parse(folder).root === folder;
  return isHome || !isFolder(folder) ? undefined : projectAt(folder);
}

/** Outside git, a folder that the server merely started in counts only if the client works there too. */
export const isCertain = (project?: Project) => project?.isNamed || project?.gitFolder !== undefined;

export function findWorkplace(
  started: Project | undefined,
  { cwd, clientFolders, paths }: Whereabouts,
): Workplace {
  const clientsOwn = isCertain(started)
    ? []
    : clientFolders.flatMap((folder) => projectUnlessHome(folder) ?? []);
  const isAstray =
    clientsOwn.length > 0 && !clientsOwn.some(({ root }) => started && isWithin(started.root, root));
  const own = isAstray ? undefined : started;
  const projects = own ? [own] : clientsOwn;
  const place = (folder: string) => projects.map((project) => placeIn(project, folder)).find(Boolean);
  const clients = clientFolders.map((folder) => place(realOrSame(folder)));
  const usual =
    clients.find((each) => each?.folder === own?.root) ?? clients.find(Boolean) ?? (own && place(own.root));

  let chosen = usual;
  if (cwd !== undefined) {
    if (!usual && !isAbsolute(cwd)) throw noProject();
    const base = usual?.folder ?? process.cwd();
    if (mayNameAnotherServer(base, cwd)) throw outside(cwd, base);
    const folder = realFolder(resolve(base, cwd));
    chosen = usual ? place(folder) : anyRepository(folder);
    if (!chosen && usual) throw outside(folder, usual.folder);
  }
  if (!chosen) throw noProject();

  // Absolute paths say where they are, which may be another worktree, or above a nested repository.
  const { folder, boundary, confine } = chosen;
  const reach = confine ? folder : boundary;
  const [first] = paths;
  const namesElsewhere = paths.every((path) => isAbsolute(path) && !mayNameAnotherServer(folder, path));
  if (first === undefined || !namesElsewhere || paths.every((path) => isWithin(reach, path))) return chosen;
  const served = projects.map((project) => servedIn(project, realOrSame(first))).find(Boolean);
  return (served && place(served)) || chosen;
}

/** The model alone has chosen this folder, so it must lie in a repository, and not in one that is the home folder. */
function anyRepository(folder: string): Workplace | undefined {
  const project = projectUnlessHome(boundaryOf(folder));
  return project?.gitFolder ? placeIn(project, folder) : undefined;
}

function placeIn(project: Project, wanted: string): Workplace | undefined {
  const served = servedIn(project, wanted);
  if (served === undefined || !(isWithin(served, wanted) || isWithin(wanted, served))) return undefined;
  const folder = isWithin(served, wanted) ? wanted : served;
  if (!isFolder(folder)) return undefined;
  const boundary = boundaryOf(folder);
  return { project, folder, boundary, confine: !isWithin(served, boundary) };
}

/** The served folder of the checkout that holds `path`. */
function servedIn({ root, boundary, gitFolder }: Project, path: string): string | undefined {
  const isCheckout = (top: string) => top === boundary || (gitFolder && sharedGitFolder(top) === gitFolder);
  const top = [path, ...ancestors(path)].find(isCheckout);
  const served = top && join(top, relative(boundary, root));
  // In another worktree, that folder could be a link to anywhere.
  return served && realOrSame(served) === served ? served : undefined;
}

const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

function realFolder(path: string): string {
  if (isFolder(path)) return realpathSync.native(path);
  throw new RepoSearchError("not-found", `${path} is not a folder`);
}

/** On Windows, merely resolving `\\server\share` logs on to that server. */
const mayNameAnotherServer = (folder: string, path: string) =>
  process.platform === "win32" &&
  /^[\\/]{2}/.test(path) &&
  parse(resolve(path)).root.toLowerCase() !== parse(folder).root.toLowerCase();

const outside = (folder: string, usual: string) =>
  new RepoSearchError(
    "outside-boundary",
    `${folder} is outside the project that this server searches, and its worktrees; to search the project, set cwd to ${usual}`,
  );

const noProject = () =>
  usageError(
    "this server was started in no project, and it does not search the home folder. " +
      "Set cwd to the absolute path of a git repository, or start the server with --root <folder>",
  );
