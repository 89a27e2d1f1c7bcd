/** What to do in place of a flag from ripgrep or grep, where the nearest spelling would mean something else. */
export function insteadOf(flag: string): string | undefined {
  const follow = "the walk follows no symlink, but --path can name one";
  const advice: [flags: string, advice: string][] = [
    ["-b --byte-offset", "--json gives each match's place in its line"],
    ["--follow", follow],
    ["-L", `${follow}; for the files with no match, use --files-without-match`],
    ["--binary-files", "--text searches binary files"],
    ["--glob-case-insensitive", "use --iglob"],
    ["--type-add", "select files with --glob"],
    ["-z --null-data", "--null ends each path with NUL"],
    ["--no-ignore-vcs --no-ignore-dot --no-ignore-parent", "--no-ignore lifts every ignore rule"],
    ["--sort --sortr", "rows always come by path"],
    ["--directories", "folders are always searched, and --max-depth says how deep"],
    ["--pre --pre-glob --search-zip --hostname-bin", "repo-search runs no program"],
    ["--replace --passthru --passthrough", "rows show the text as it is"],
    ["--limit --head-limit --max-results", "--max limits the rows"],
  ];
  return advice.find(([flags]) => flags.split(" ").includes(flag))?.[1];
}
