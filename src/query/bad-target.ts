import { culpritOf, RepoSearchError } from "../errors.ts";
import { flagVocabulary, nameIn, type Vocabulary } from "../options/vocabulary.ts";
import { advise } from "../results/advice.ts";
import { looksLikeGlob, splitRange } from "../results/path-shape.ts";

/** Adds what to do instead to an error about one of `paths`. Any other error is returned as it is. */
export function adviseOnTarget(error: unknown, paths: string[], vocabulary: Vocabulary): unknown {
  if (!(error instanceof RepoSearchError)) return error;
  const path = culpritOf(error, paths);
  const remedy = path && remedyFor(error, path, vocabulary);
  return remedy ? new RepoSearchError(error.code, advise(error.message, remedy), error) : error;
}

function remedyFor({ code }: RepoSearchError, path: string, vocabulary: Vocabulary): string | undefined {
  if (code === "not-found" && looksLikeGlob(path)) {
    return `a path is not a glob: use ${nameIn(vocabulary, "globs")}, ending in /** for the files in a folder`;
  }
  if (code === "not-found" && splitRange(path).length > 0) return "a search takes no line numbers";
  if (vocabulary !== flagVocabulary) return undefined;
  return code === "outside-boundary" ? "run repo-search from there instead" : undefined;
}
