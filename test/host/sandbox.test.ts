/** The host never gives a client anything that the client could not read itself. */
import { chmodSync, chownSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { encodeFrame } from "../../src/host/frames.ts";
import { gitEnvironment, HOST_VERSION } from "../../src/host/protocol.ts";
import { findHost } from "../../src/host/record.ts";
import { makeRepo, programs, projectRoot, scratchFolder } from "../support/index.ts";
import { addonFile, run, startHost, WITHOUT_NODE } from "./support.ts";

const root = makeRepo({ open: "hit\n", "keys/secret": "hit TOKEN\n" });
const keys = join(root, "keys");
const node = process.execPath;
const jail = scratchFolder();

const onLinux = process.platform === "linux";
const asRoot = onLinux && process.getuid?.() === 0;
const GROUP = 4321;
if (asRoot) {
  // Root reads it only with its capabilities, or as a member of the group.
  chownSync(join(keys, "secret"), 1234, GROUP);
  chmodSync(join(keys, "secret"), 0o040);
}

const bubblewrap = (...flags: string[]) => ["bwrap", "--dev-bind", "/", "/", ...flags];
const withoutCapabilities = (...flags: string[]) => [
  "setpriv",
  "--bounding-set=-all",
  "--inh-caps=-all",
  ...flags,
];
const landlock = ["python3", join(projectRoot, "test/host/landlock.py"), keys];

interface Sandbox {
  client: string[];
  /** What the host runs under, so that the two differ in one thing alone. */
  host?: string[];
  /** A machine may lack what it takes. CI has bubblewrap. */
  isOptional?: boolean;
}

const SANDBOXES: Record<string, Sandbox> = {
  "bubblewrap, with a folder under a tmpfs": { client: bubblewrap("--tmpfs", keys) },
  "bubblewrap, with a file under /dev/null": {
    client: bubblewrap("--ro-bind", "/dev/null", join(keys, "secret")),
  },
  "bubblewrap, with every namespace its own": {
    client: bubblewrap("--unshare-all", "--proc", "/proc", "--tmpfs", keys),
  },
  Landlock: { client: landlock, host: ["setpriv", "--no-new-privs"], isOptional: true },
  ...(asRoot && {
    "a user namespace": { client: ["unshare", "--map-root-user"], isOptional: true },
    "dropped capabilities": { client: withoutCapabilities(), isOptional: true },
    "dropped groups": {
      client: withoutCapabilities("--clear-groups"),
      host: withoutCapabilities(`--groups=${GROUP}`),
      isOptional: true,
    },
  }),
};

function works(prefix: string[]): boolean {
  try {
    return onLinux && run([...prefix, "true"], {}).status === 0;
  } catch {
    return false;
  }
}

const inRoot = (command: string[], env = {}) => run(command, { cwd: root, env });
const COMMANDS = [[programs.launcher], [node, programs.cli]];
const QUERIES = [["hit"], ["--files"], ["-c", "TOKEN"], ["--inventory", "--contents", "keys", "keys/secret"]];

/** A client that makes no check of its own: it sends its input to an address, and prints the reply. */
const RAW_CLIENT = `const socket = require("node:net").connect(process.argv[1]);
  socket.write(require("node:fs").readFileSync(0)); socket.pipe(process.stdout);`;

/** Those of a process that the host does serve. */
function credentialsOf(address: string, prefix: string[]) {
  const script = `const addon = require(process.argv[1]);
    const connection = new addon.BlockingConnection(process.argv[2], 5000);
    process.stdout.write(addon.checkHost(connection.descriptor()));`;
  const proof = run([...prefix, node, "-e", script, addonFile, address], {}).stdout;
  return { version: HOST_VERSION, proof, environment: gitEnvironment() };
}

describe.each(Object.entries(SANDBOXES))("under %s", (_, { client, host = [], isOptional }) => {
  const check = it.runIf(works(client) || (onLinux && process.env.CI && !isOptional));
  const start = (prefix: string[]) =>
    expect(inRoot([...prefix, node, programs.ctl, "index", "start", "--wait"]).status).toBe(0);
  const stop = () => inRoot([node, programs.ctl, "index", "stop"]);

  check("a client gets what its own scan gives", () => {
    start(host);
    expect(inRoot([...host, programs.launcher, "hit"], WITHOUT_NODE).stdout).toContain("TOKEN");
    for (const query of QUERIES) {
      const scanned = inRoot([...client, node, programs.cli, ...query, "--no-index"]);
      expect(scanned.stdout).not.toContain("TOKEN");
      for (const command of COMMANDS) expect(inRoot([...client, ...command, ...query])).toEqual(scanned);
    }
    expect(inRoot([...client, node, programs.ctl, "index", "status"]).stdout).not.toContain(root);
    expect(stop().stdout).toContain("stopped");
  });

  check.skipIf(client === landlock)("the host refuses even a client that has the key and the proof", () => {
    start(host);
    const { address, clientKey } = findHost() ?? expect.fail();
    const order = { command: "status", ...credentialsOf(address, host) };
    const input = Buffer.concat([encodeFrame({ key: clientKey }), encodeFrame(order)]);
    const reply = (prefix: string[]) => run([...prefix, node, "-e", RAW_CLIENT, address], { input }).stdout;
    expect(reply(host)).toContain(root);
    expect(reply(client)).toContain("may see other files");
    expect(reply(client)).not.toContain(root);
  });

  check.skipIf(client.includes("--unshare-all"))("a host hides nothing from a client outside", () => {
    start(client);
    for (const command of COMMANDS) expect(inRoot([...host, ...command, "hit"]).stdout).toContain("TOKEN");
  });
});

it.runIf(asRoot && works(bubblewrap()))("a client in a chroot gets what its own scan gives", () => {
  // Both share one mount namespace, in which the jail mirrors all but the keys.
  const script = `"$0" "$1" index start --wait && "$2" -l hit && chroot "$3" env -C "$PWD" "$2" -l hit`;
  const mounts = bubblewrap("--dev-bind", "/", jail, "--tmpfs", join(jail, keys), "--cap-add", "ALL");
  const { stdout } = inRoot([...mounts, "sh", "-c", script, node, programs.ctl, programs.launcher, jail]);
  expect(stdout).toMatch(/\nkeys\/secret\nopen\nopen\n$/);
});

it.runIf(process.platform === "darwin")("a client under Seatbelt gets what its own scan gives", () => {
  startHost(root);
  const profile = `(version 1) (allow default) (deny file-read* (subpath "${keys}"))`;
  for (const command of COMMANDS) {
    const { stdout } = inRoot(["sandbox-exec", "-p", profile, ...command, "hit"]);
    expect(stdout).toContain("open:1: hit");
    expect(stdout).not.toContain("TOKEN");
  }
});
