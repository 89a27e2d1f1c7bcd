export function debug(message: string): void {
  if (process.env.REPO_SEARCH_DEBUG) process.stderr.write(`repo-search: ${message}\n`);
}
