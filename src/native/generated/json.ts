// Generated from crates/core by `npm run generate`. Do not edit.

export type AnyBound = "max-results" | "max-count" | "max-file-bytes" | "max-total-bytes" | "walk-budget" | "max-output-bytes" | "timeout" | "unreadable" | "changed" | "max-content-bytes" | "max-entries" | "max-total-entries";

export type Counted = { totals: Totals,
/**
 * Every file that has a row, if that is known and they are few.
 */
paths: Array<string> | null, };

export type Coverage = {
/**
 * Null for a call without patterns.
 */
pattern: PatternDigest | null,
/**
 * The bound that ended the call, if one did, comes first.
 */
gaps: Array<Gap>, skipped: Skipped,
/**
 * How many entries each of the request's `deny` rules left out, by the rule's number from 0.
 */
deniedBy: Record<string, number>,
/**
 * Entries visited.
 */
scanned: number, stats: Stats,
/**
 * This explains an empty answer, and holds only for one.
 */
selectedAnyFile: boolean,
/**
 * The first few paths of each kind.
 */
unsearched: { [key in Unsearched]?: Array<string> },
/**
 * The way from `root` up to the boundary, such as "../..". Empty at the top.
 */
toBoundary: string,
/**
 * With `debug`: each decision that was taken.
 */
log: Array<string>, };

export type DefinitionsQuery = {
/**
 * The patterns are those of a search, and select the definitions whose names they touch. Else there is one: a name.
 */
byPattern: boolean,
/**
 * A definition that takes more output than this gives its outline in place of its text.
 */
maxTextBytes: number,
/**
 * The most output that such an outline may take as JSON.
 */
maxOutlineBytes: number,
/**
 * The headings of Markdown count.
 */
headings: boolean,
/**
 * A name that has no definition is worth a second pass, for the names near it.
 */
nearest: boolean,
/**
 * `files` lists the files that match; `list` lists every file and takes no pattern.
 */
mode: Mode,
/**
 * At most three, those that can answer first. The first that matches anywhere gives the rows.
 */
readings: Array<Reading>, multiline: boolean, dotAll: boolean, ignoreCase: boolean, smartCase: boolean, word: boolean, wholeLine: boolean,
/**
 * Selects the lines that do not match.
 */
invert: boolean,
/**
 * Each match is a row, or is counted.
 */
onlyMatching: boolean, trim: boolean, maxColumns?: number,
/**
 * A row that is cut says where its matches lie in the line.
 */
positions: boolean,
/**
 * A submatch says which pattern it is of and, with `groups`, what it captured.
 */
identifies: boolean, groups: boolean,
/**
 * Counts the rows that the page leaves out too.
 */
totals: boolean, before: number, after: number, symbols: boolean, offset: number, max: number, maxCount?: number, maxOutputBytes: number,
/**
 * As the caller wrote them. Empty means `root`.
 */
paths: Array<string>, globs: Array<string>, types: Array<string>, typesNot: Array<string>, hidden: boolean, ignore: boolean, maxDepth?: number,
/**
 * The real path of the file that gave the patterns. It is left out, and so is `paths_file`.
 */
patternFile?: string, pathsFile?: string, encoding?: string,
/**
 * Reads binary files as if they had been named.
 */
binary?: boolean, maxBytes: number, maxTotalBytes: number, walkBudget: number,
/**
 * Absolute. Stands for the working directory.
 */
root: string,
/**
 * Gitignore syntax. `//a/b` is absolute, any other rule with an inner or leading slash is relative to
 * `root`, and a rule without one matches at any depth. A lone `!` ends a group: an exception lifts only
 * rules of its own group.
 */
deny: Array<string>,
/**
 * Refuses paths outside `root`, even where the repository is larger.
 */
confine?: boolean, };

export type DefinitionsSummary = { definitions: Array<FoundDefinition>,
/**
 * How many were found, on this page or not. An outline stops counting where it is cut.
 */
total: number,
/**
 * Qualified names, for a name that has no definition.
 */
nearest: Array<string>, unparsed: Unparsed, };

export type EngineError = { code: EngineErrorCode, message: string,
/**
 * The path that it is about, as the caller wrote it.
 */
path?: string,
/**
 * Which of the request's `deny` rules refused that path, from 0.
 */
rule?: number, };

export type EngineErrorCode = "usage" | "bad-regex" | "not-found" | "outside-boundary" | "denied" | "io" | "aborted" | "internal";

export type EngineName = "scan" | "index" | "wasi-scan";

export type EntryType = "file" | "directory" | "symlink" | "special";

export type FileList = { count: number,
/**
 * The first 20.
 */
paths: Array<string>, };

export type FoundDefinition = {
/**
 * Relative to the root, with `/`.
 */
file: string,
/**
 * What kind of file it is in, judged by the path and by a generator's notice.
 */
origin: "source" | "example" | "test" | "generated" | "vendored",
/**
 * Its lines with their doc comment, joined with LF. Absent in an outline, and where it is too long.
 */
text?: string,
/**
 * The number of the first line of `text`.
 */
textLine?: number,
/**
 * In place of a `text` that is too long: the definitions inside, the deepest left out first to fit.
 */
outline?: Array<OutlineEntry>,
/**
 * How many were left out of `outline`.
 */
omitted?: number, kind: string,
/**
 * Qualified, such as `Store.open`.
 */
name: string, startLine: number, endLine: number,
/**
 * Its head on one line, without attributes or the body.
 */
signature: string,
/**
 * How many definitions lie around it.
 */
depth: number, };

/**
 * The name travels beside it, as its one pattern.
 */
export type FuzzyQuery = { max: number,
/**
 * Takes only names that are nearly as typed, to suggest them unasked.
 */
close: boolean,
/**
 * As the caller wrote them. Empty means `root`.
 */
paths: Array<string>, globs: Array<string>, types: Array<string>, typesNot: Array<string>, hidden: boolean, ignore: boolean, maxDepth?: number,
/**
 * The real path of the file that gave the patterns. It is left out, and so is `paths_file`.
 */
patternFile?: string, pathsFile?: string, encoding?: string,
/**
 * Reads binary files as if they had been named.
 */
binary?: boolean, maxBytes: number, maxTotalBytes: number, walkBudget: number,
/**
 * Absolute. Stands for the working directory.
 */
root: string,
/**
 * Gitignore syntax. `//a/b` is absolute, any other rule with an inner or leading slash is relative to
 * `root`, and a rule without one matches at any depth. A lone `!` ends a group: an exception lifts only
 * rules of its own group.
 */
deny: Array<string>,
/**
 * Refuses paths outside `root`, even where the repository is larger.
 */
confine?: boolean, };

export type FuzzySummary = { files: Array<string>,
/**
 * For each file, the characters that match, in UTF-16 units.
 */
positions: Array<Array<number>>, };

/**
 * Something that was not searched.
 */
export type Gap = { bound: AnyBound,
/**
 * How many paths it hit; `paths` holds the first 20. A bound that ends the call names where, if it knows.
 */
count: number, paths: Array<string>,
/**
 * The system's reason for the first path, such as "permission denied".
 */
cause?: string, };

export type Hit = { file: string, startLine: number, endLine: number,
/**
 * Absent for a passage outside any known definition.
 */
symbol?: { kind: string, name: string, startLine: number, endLine: number }, score: number, lines: Array<HitLine>, };

export type HitLine = { line: number, text: string, };

export type IndexStatus = {
/**
 * `capped`: the memory cap was reached, and the files past it are scanned. `failed`: all are.
 */
health: "building" | "ready" | "capped" | "failed" | "closed", freshness: "events" | "sweep",
/**
 * Why it sweeps although `auto` was asked for, or why it failed.
 */
reason?: string,
/**
 * The files and the bytes of text that the index covers.
 */
files: number, bytes: number, memoryBytes: number, maxMemoryBytes: number, };

export type InventoryEntry = { name: string, type: EntryType, };

export type InventoryItem = { path: string, exists: boolean, type: EntryType | null, bytes?: number,
/**
 * Absent for a binary file.
 */
lines?: number, binary?: boolean, readable?: boolean,
/**
 * Decoded, without a BOM. When a bound cuts it, the whole lines that fit.
 */
contents?: string,
/**
 * Sorted. Denied entries are left out and counted in `denied`.
 */
entries?: Array<InventoryEntry>, denied?: number,
/**
 * Whether a symlink leads to something that exists inside the boundary.
 */
resolves?: boolean,
/**
 * What such a symlink leads to. The fields for a file or a folder then describe that.
 */
target?: string,
/**
 * The bound that held something back.
 */
withheld?: AnyBound, };

export type InventoryQuery = { paths: Array<string>, contents: boolean,
/**
 * First and last line, 1-based and inclusive.
 */
lines?: [number, number], encoding?: string, maxBytes: number, maxContentBytes: number, maxEntries: number, maxTotalBytes: number, maxTotalEntries: number,
/**
 * Absolute. Stands for the working directory.
 */
root: string,
/**
 * Gitignore syntax. `//a/b` is absolute, any other rule with an inner or leading slash is relative to
 * `root`, and a rule without one matches at any depth. A lone `!` ends a group: an exception lifts only
 * rules of its own group.
 */
deny: Array<string>,
/**
 * Refuses paths outside `root`, even where the repository is larger.
 */
confine?: boolean, };

export type InventorySummary = {
/**
 * One for each path, unless time ran out before any was looked at.
 */
results: Array<InventoryItem>, };

export type Mode = "matches" | "files" | "files-without-match" | "count" | "list";

export type OutlineEntry = { kind: string,
/**
 * Qualified, such as `Store.open`.
 */
name: string, startLine: number, endLine: number,
/**
 * Its head on one line, without attributes or the body.
 */
signature: string,
/**
 * How many definitions lie around it.
 */
depth: number, };

export type PatternDigest = { digest: string, bytes: number, };

/**
 * Where a call runs and what it may not see.
 */
export type Place = {
/**
 * Absolute. Stands for the working directory.
 */
root: string,
/**
 * Gitignore syntax. `//a/b` is absolute, any other rule with an inner or leading slash is relative to
 * `root`, and a rule without one matches at any depth. A lone `!` ends a group: an exception lifts only
 * rules of its own group.
 */
deny: Array<string>,
/**
 * Refuses paths outside `root`, even where the repository is larger.
 */
confine?: boolean, };

/**
 * Its text travels beside it, as its one pattern.
 */
export type RankQuery = { max: number,
/**
 * As the caller wrote them. Empty means `root`.
 */
paths: Array<string>, globs: Array<string>, types: Array<string>, typesNot: Array<string>, hidden: boolean, ignore: boolean, maxDepth?: number,
/**
 * The real path of the file that gave the patterns. It is left out, and so is `paths_file`.
 */
patternFile?: string, pathsFile?: string, encoding?: string,
/**
 * Reads binary files as if they had been named.
 */
binary?: boolean, maxBytes: number, maxTotalBytes: number, walkBudget: number,
/**
 * Absolute. Stands for the working directory.
 */
root: string,
/**
 * Gitignore syntax. `//a/b` is absolute, any other rule with an inner or leading slash is relative to
 * `root`, and a rule without one matches at any depth. A lone `!` ends a group: an exception lifts only
 * rules of its own group.
 */
deny: Array<string>,
/**
 * Refuses paths outside `root`, even where the repository is larger.
 */
confine?: boolean, };

export type RankSummary = { hits: Array<Hit>, };

/**
 * One way to read the patterns.
 */
export type Reading = {
/**
 * One for each pattern. None: the patterns are literal.
 */
regexes: Array<string>,
/**
 * If not, the summary only says whether it matches further lines.
 */
canAnswer: boolean, };

export type Request = {
/**
 * Counts from the call's start, so it covers any wait for a thread.
 */
timeoutMs: number,
/**
 * Rows leave as they are found, and the work pauses while they are not taken.
 */
stream?: boolean,
/**
 * A stream's rows wait until there are many or the call is checked, so a quick answer is one parcel.
 */
inBulk?: boolean,
/**
 * Fills the summary's `log`.
 */
debug?: boolean,
/**
 * The last of the byte strings beside the request is no pattern, but a text to search.
 */
hasInput?: boolean, } & ({ "kind": "search" } & SearchQuery | { "kind": "inventory" } & InventoryQuery | { "kind": "rank" } & RankQuery | { "kind": "fuzzy" } & FuzzyQuery | { "kind": "definitions" } & DefinitionsQuery | { "kind": "outline" } & SearchQuery | { "kind": "uses" } & SearchQuery);

/**
 * Its patterns travel beside it, as bytes.
 */
export type SearchQuery = {
/**
 * `files` lists the files that match; `list` lists every file and takes no pattern.
 */
mode: Mode,
/**
 * At most three, those that can answer first. The first that matches anywhere gives the rows.
 */
readings: Array<Reading>, multiline: boolean, dotAll: boolean, ignoreCase: boolean, smartCase: boolean, word: boolean, wholeLine: boolean,
/**
 * Selects the lines that do not match.
 */
invert: boolean,
/**
 * Each match is a row, or is counted.
 */
onlyMatching: boolean, trim: boolean, maxColumns?: number,
/**
 * A row that is cut says where its matches lie in the line.
 */
positions: boolean,
/**
 * A submatch says which pattern it is of and, with `groups`, what it captured.
 */
identifies: boolean, groups: boolean,
/**
 * Counts the rows that the page leaves out too.
 */
totals: boolean, before: number, after: number, symbols: boolean, offset: number, max: number, maxCount?: number, maxOutputBytes: number,
/**
 * As the caller wrote them. Empty means `root`.
 */
paths: Array<string>, globs: Array<string>, types: Array<string>, typesNot: Array<string>, hidden: boolean, ignore: boolean, maxDepth?: number,
/**
 * The real path of the file that gave the patterns. It is left out, and so is `paths_file`.
 */
patternFile?: string, pathsFile?: string, encoding?: string,
/**
 * Reads binary files as if they had been named.
 */
binary?: boolean, maxBytes: number, maxTotalBytes: number, walkBudget: number,
/**
 * Absolute. Stands for the working directory.
 */
root: string,
/**
 * Gitignore syntax. `//a/b` is absolute, any other rule with an inner or leading slash is relative to
 * `root`, and a rule without one matches at any depth. A lone `!` ends a group: an exception lifts only
 * rules of its own group.
 */
deny: Array<string>,
/**
 * Refuses paths outside `root`, even where the repository is larger.
 */
confine?: boolean, };

export type SearchSummary = {
/**
 * Rows that `offset` passed over.
 */
passedOver: number,
/**
 * Which of the request's readings answered, counting from 0.
 */
reading: number,
/**
 * The others that match further lines.
 */
readingsWithMore: Array<number>,
/**
 * What is wrong with the first reading that could not be compiled, if it could have answered.
 */
badReading: string | null,
/**
 * If totals were asked for, and for a count.
 */
counted: Counted | null, };

/**
 * Which files a query looks at, and how much of them it may read.
 */
export type Selection = {
/**
 * As the caller wrote them. Empty means `root`.
 */
paths: Array<string>, globs: Array<string>, types: Array<string>, typesNot: Array<string>, hidden: boolean, ignore: boolean, maxDepth?: number,
/**
 * The real path of the file that gave the patterns. It is left out, and so is `paths_file`.
 */
patternFile?: string, pathsFile?: string, encoding?: string,
/**
 * Reads binary files as if they had been named.
 */
binary?: boolean, maxBytes: number, maxTotalBytes: number, walkBudget: number,
/**
 * Absolute. Stands for the working directory.
 */
root: string,
/**
 * Gitignore syntax. `//a/b` is absolute, any other rule with an inner or leading slash is relative to
 * `root`, and a rule without one matches at any depth. A lone `!` ends a group: an exception lifts only
 * rules of its own group.
 */
deny: Array<string>,
/**
 * Refuses paths outside `root`, even where the repository is larger.
 */
confine?: boolean, };

export type Share = { name: string, rows: number, };

export type Skipped = { symlinks: number, binary: number, special: number, unreadable: number, large: number, ignored: number, denied: number, patternFile: number, pathsFile: number, };

export type Stats = { engine: EngineName, filesRead: number, bytesRead: number, ms: number, };

export type Totals = { rows: number, files: number,
/**
 * False if counting stopped early, or some file was left out. Each number is then a lower bound.
 */
isExact: boolean,
/**
 * Those with most rows come first. No folder lies in another.
 */
topFolders: Array<Share>, topFiles: Array<Share>, topExtensions: Array<Share>, };

export type Unparsed = { otherLanguage: FileList, syntax: FileList, };

export type Unsearched = "link" | "outside-link" | "submodule" | "sparse" | "lfs-pointer" | "ignored-repository" | "other-encoding";

export type UseRank = { role: "definition" | "code" | "import" | "string" | "comment", inTest: boolean, };

export type UsesSummary = {
/**
 * For each row.
 */
ranks: Array<UseRank>,
/**
 * How many lines hold the name, on this page or not.
 */
total: number, unparsed: Unparsed, };
