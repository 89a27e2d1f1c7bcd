import {
  filesSync,
  openRepository,
  type Repository,
  type SearchMode,
  type SearchOptions,
  search,
  searchSync,
  stream,
} from "repo-search";

const options: SearchOptions = { pattern: "x" };
const counting: SearchOptions<"count"> = { patterns: ["x", new Uint8Array([121])], mode: "count" };
const { matches } = await search(options);

let escaped: Repository;
let total: number;
{
  await using repository = await openRepository();
  escaped = repository;
  total = (await repository.search({ pattern: "x", mode: "count" })).total;
}
console.log(matches[0]?.file, total, escaped.status().health);

export async function neverCalled(repository: Repository, anyMode: SearchOptions<SearchMode>) {
  (await search(counting)).total satisfies number;
  (await search({ ...options, mode: "files" })).files satisfies string[];
  searchSync({ patternFile: "p", absolute: true }).matches[0]?.line satisfies number | undefined;
  for await (const row of stream(options)) row.line satisfies number;
  for await (const row of repository.stream(counting)) row.count satisfies number;
  filesSync().files satisfies string[];

  // @ts-expect-error: a pattern is needed
  await search({});
  // @ts-expect-error: a pattern is needed
  await repository.search({ paths: ["src"] });
  // @ts-expect-error: the root is fixed
  await repository.search({ pattern: "x", root: "." });
  // @ts-expect-error: no such option
  await search({ pattern: "x", ignorecase: true });
  // @ts-expect-error: a count has no rows
  (await search(counting)).matches;
  // @ts-expect-error: the mode is not known
  (await search(anyMode)).matches;
}
