import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { afterAll } from "vitest";
import release from "../../../package.json" with { type: "json" };
import { tarballs } from "../../../scripts/release/platforms.ts";
import { output, userEnv } from "./run.ts";
import { makeProject } from "./working.ts";

export const tarballOf = (name: string) => join(tarballs, `${name}-${release.version}.tgz`);

export function fileOfTarball(tarball: string, path: string): string {
  return execFileSync("tar", ["-xzOf", tarball, `package/${path}`], { encoding: "utf8" });
}

const pages = new Map<string | undefined, string | Buffer>();
const server = createServer((request, response) => {
  response.statusCode = pages.has(request.url) ? 200 : 404;
  response.setHeader("content-type", "application/json");
  response.end(pages.get(request.url));
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => void server.close());

const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
for (const tarball of readdirSync(tarballs).map((name) => join(tarballs, name))) {
  const manifest = JSON.parse(fileOfTarball(tarball, "package.json"));
  const { name, version } = manifest;
  const bytes = readFileSync(tarball);
  const dist = { tarball: `${address}/${name}.tgz`, shasum: hash("sha1", bytes) };
  // Yarn and pnpm hold back a version that is not known to be some days old.
  const time = { [version]: new Date(0) };
  const versions = { [version]: { ...manifest, dist } };
  pages.set(`/${name}`, JSON.stringify({ name, versions, time, "dist-tags": { latest: version } }));
  pages.set(`/${name}.tgz`, bytes);
}

/** A user whose registry, on loopback, holds the release and nothing else. */
export const registryEnv: NodeJS.ProcessEnv = {
  ...userEnv,
  npm_config_registry: address,
  npm_config_ignore_scripts: "true",
  npm_config_audit: "false",
  npm_config_update_notifier: "false",
};

/** A new project with the release installed by name. `flags` can make npm act as on another platform. */
export async function projectWithRelease(...flags: string[]): Promise<string> {
  const project = makeProject();
  await output(["npm", "install", "repo-search", ...flags], project, registryEnv);
  return project;
}
