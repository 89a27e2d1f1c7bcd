import { RepoSearchError, usageError } from "../errors.ts";
import { fileTypes } from "../native/calls.ts";
import type { SearchRequest } from "../native/contract.ts";
import { nearest } from "../options/nearest.ts";
import type { Vocabulary } from "../options/vocabulary.ts";
import { advise, suggest } from "../results/advice.ts";

/** Language names that are far from their type's. */
const TYPE_BY_LANGUAGE = new Map(
  Object.entries({ javascript: "js", golang: "go", "c++": "cpp", "c#": "csharp" }),
);

/** A better error for a request that was refused over a file type. The types are listed only then. */
export function unknownType(error: unknown, request: SearchRequest, vocabulary: Vocabulary) {
  if (!(error instanceof RepoSearchError) || error.code !== "usage") return undefined;
  const known = fileTypes();
  const names = Object.keys(known);
  const isTaken = (type: string) =>
    type === "all" || names.some((name) => name === type || known[name]?.includes(`*.${type}`));
  const unknown = [...request.types, ...request.typesNot].find((type) => !isTaken(type));
  if (unknown === undefined) return undefined;
  const word = unknown.toLowerCase().replace(/^\*?\./, "");
  const meant = TYPE_BY_LANGUAGE.get(word) ?? (isTaken(word) ? word : nearest(word, names));
  return usageError(
    advise(`unknown file type ${unknown}`, `try ${meant}`, suggest("select files with", vocabulary("globs"))),
  );
}
