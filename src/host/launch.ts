/**
 * What a launcher says of its process, as fields that each end in NUL: `NAME=value` for each variable, an empty field,
 * version, proof, pid, the state of stdin, "terminal" or nothing for stdout and for stderr, working directory, and
 * the arguments.
 */
import type { StdinState } from "../cli/context.ts";
import { type Credentials, gitEnvironment } from "./protocol.ts";

export interface Launch extends Credentials {
  pid: number;
  /** `pending` is a pipe or a socket that is silent so far, whose writer may be slower to start than the launcher. */
  stdin: StdinState | "pending";
  stdoutIsTerminal: boolean;
  stderrIsTerminal: boolean;
  cwd: string;
  args: string[];
  env: Readonly<NodeJS.ProcessEnv>;
}

export function decodeLaunch(request: string): Launch {
  const variablesEnd = request.startsWith("\0") ? 0 : request.indexOf("\0\0") + 1;
  const { env, environment } = decodeVariables(request.slice(0, variablesEnd));
  const fields = request.slice(variablesEnd + 1, -1).split("\0");
  const [version = "", proof = "", pid, stdin, stdout, stderr, cwd = "", ...args] = fields;
  return {
    version,
    proof,
    environment,
    pid: Number(pid),
    stdin: stdin as Launch["stdin"],
    stdoutIsTerminal: stdout === "terminal",
    stderrIsTerminal: stderr === "terminal",
    cwd,
    args,
    env,
  };
}

/** One shell's commands have the same variables, and decoding them takes 0.1 ms. */
let last: (Pick<Launch, "env" | "environment"> & { variables: string }) | undefined;

function decodeVariables(variables: string) {
  if (last?.variables === variables) return last;
  const env: NodeJS.ProcessEnv = Object.create(null);
  for (const variable of variables.split("\0").slice(0, -1)) {
    const equals = variable.indexOf("=");
    env[variable.slice(0, equals)] ??= variable.slice(equals + 1);
  }
  last = { variables, env: Object.freeze(env), environment: gitEnvironment(env) };
  return last;
}
