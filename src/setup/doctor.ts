import { join } from "node:path";
import { parseArgs } from "node:util";
import { version } from "../../package.json";
import { AGENTS } from "../agent-hosts.ts";
import { hostStatus } from "../host/control.ts";
import { launcherPath } from "../host/launcher.ts";
import { HOST_VERSION } from "../host/protocol.ts";
import { findHost } from "../host/record.ts";
import { searchSync } from "../library/one-shot.ts";
import { fallbackReason } from "../native/addon.ts";
import { boundaryOf } from "../native/calls.ts";
import { toJsonLine } from "../output/escape.ts";
import { EXIT } from "../output/exit.ts";
import { print, STDOUT } from "../output/stdio.ts";
import { plural } from "../quantities.ts";
import { surroundingsOf } from "../settings/surroundings.ts";
import { codexRules } from "../withheld/codex.ts";
import { withheldFrom } from "../withheld/rules.ts";
import { checkAgents } from "./agent-checks.ts";
import { type Check, check } from "./check.ts";
import { projectAround } from "./install.ts";
import { say } from "./plan.ts";

const START_HOST = "run `repo-search-ctl index start`";

export async function runDoctor(args: string[]): Promise<number> {
  const { json } = parseArgs({ args, options: { json: { type: "boolean" } } }).values;
  const cwd = process.cwd();
  const addon = await check("addon", "reinstall repo-search with its optional dependencies", tryAddon);
  const boundary = addon.status === "ok" ? boundaryOf(cwd) : cwd;
  const checks = [
    addon,
    await check("deny rules", "correct that file; until then every search is refused", () => {
      const around = surroundingsOf(cwd, boundary, process.env);
      const { deny } = withheldFrom(AGENTS, around, codexRules(around));
      return `${plural(deny.filter((glob) => glob !== "!").length, "pattern")} in force`;
    }),
    ...(await checkAgents(projectAround(cwd, boundary))),
    await checkHost(boundary),
  ];

  const ok = checks.every(({ status }) => status !== "failed");
  const command = launcherPath() ?? join(__dirname, "repo-search.cjs");
  if (json) print(STDOUT, toJsonLine({ ok, version, command, checks }));
  else say(checks.flatMap(describe));
  return ok ? EXIT.complete : EXIT.failure;
}

function describe({ name, status, detail, fix }: Check): string[] {
  const advice = status === "failed" ? "fix" : "to use it";
  return [`${status.padEnd(8)}${name}: ${detail}`, ...(fix ? [`${" ".repeat(8)}${advice}: ${fix}`] : [])];
}

/** Searches this very file for a text that is in it. */
function tryAddon(): string {
  const { matches } = searchSync({ pattern: "found nothing", root: __dirname, paths: [__filename] });
  if (matches.length === 0) throw new Error("a trial search found nothing");
  const works = `repo-search ${version} loads and searches on ${process.platform}-${process.arch}, Node ${process.version}`;
  const reason = fallbackReason();
  return reason ? `${works}, but on the WASI build, which is slower and has no index: ${reason}` : works;
}

async function checkHost(boundary: string): Promise<Check> {
  const name = "index host";
  const record = findHost();
  const unused = (why: string): Check => ({
    name,
    status: "skipped",
    detail: `${why}, so the CLI scans`,
    fix: START_HOST,
  });
  if (!record) return unused("not running");

  let serves = true;
  const result = await check(
    name,
    "run `repo-search-ctl index stop`, then `repo-search-ctl index start`",
    () => {
      if (record.version !== HOST_VERSION)
        throw new Error(`pid ${record.pid} is of version ${record.version}`);
      const status = hostStatus();
      if (!status) throw new Error(`pid ${record.pid} does not answer`);
      const index = status.repositories.find(({ root }) => root === boundary);
      if (index?.health === "failed") throw new Error(`its index of this repository failed: ${index.reason}`);
      serves = index !== undefined;
      return `pid ${status.pid} has an index of this repository (${index?.health})`;
    },
  );
  return serves ? result : unused("running, but not for this repository");
}
