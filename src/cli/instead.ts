/** What to do in place of a flag from ripgrep or grep, where the nearest spelling would mean something else. */
export function insteadOf(flag: string): string | undefined {
  const withoutMatch =
    "for the files with no match, take those of --files-with-matches from those of --files";
  const follow = "the walk follows no symlink, but --path can name one";
  const advice: [flags: string, advice: string][] = [
    ["-G --basic-regexp", "use --regex, and write | ( ) + with no backslash"],
    ["-x --line-regexp", "use --regex with ^ and $ to match whole lines"],
    ["--multiline-dotall", "start a --multiline regex with (?s)"],
    ["-v --invert-match", "lines that do not match cannot be selected"],
    ["-o --only-matching -b --byte-offset", "--json gives each match's place in its line"],
    ["--count-matches", "--count counts matching lines, and --json gives the matches in each"],
    ["--files-without-match", withoutMatch],
    ["--follow", follow],
    ["-L", `${follow}; ${withoutMatch}`],
    ["-a --text --binary --binary-files", "name a binary file with --path to have it searched"],
    ["--glob-case-insensitive", "use --iglob"],
    ["--type-add", "select files with --glob"],
    ["-z --null-data", "--null ends each path with NUL"],
    ["--column", "--vimgrep gives each row's column"],
    ["--sort --sortr", "rows always come by path"],
    ["--directories", "folders are always searched, and --max-depth says how deep"],
    ["--pre --pre-glob --search-zip --hostname-bin", "repo-search runs no program"],
    ["--replace --passthru --passthrough", "rows show the text as it is"],
    ["-M --max-columns", "long lines are always cut, and --max-output-bytes limits the whole"],
    ["--limit --head-limit --max-results", "--max limits the rows"],
  ];
  return advice.find(([flags]) => flags.split(" ").includes(flag))?.[1];
}
