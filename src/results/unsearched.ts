/** Notices that name content which an answer does not cover. They come with rows too. */
import type { Coverage, Unsearched } from "../native/contract.ts";
import type { Vocabulary } from "../options/vocabulary.ts";
import { advise, suggest } from "./advice.ts";
import { MAX_NAMED_PATHS } from "./incomplete.ts";
import type { Notice } from "./types.ts";

const MAX_NAMED_BESIDE_ROWS = 5;

export function nameUnsearched({ unsearched }: Coverage, hasRows: boolean, vocabulary: Vocabulary): Notice[] {
  const most = hasRows ? MAX_NAMED_BESIDE_ROWS : MAX_NAMED_PATHS;
  return (Object.entries(unsearched) as [Unsearched, string[]][]).map(([kind, paths]) => {
    const names = paths.slice(0, most).join(", ") + (paths.length > most ? " and others" : "");
    return describe(kind, names, paths[0] ?? "", vocabulary);
  });
}

function describe(kind: Unsearched, names: string, first: string, vocabulary: Vocabulary): Notice {
  const note = (code: Notice["code"], fact: string, remedy?: string) => ({
    code,
    message: advise(`${fact}: ${names}`, remedy),
  });
  const byName = `to search one, use ${vocabulary("paths", first) ?? "it as the path"}`;
  switch (kind) {
    case "link":
      return note("link-not-followed", "links to content that was not searched", byName);
    case "outside-link":
      return note("link-not-followed", "links to content outside the boundary, which is never searched");
    case "submodule":
      return note(
        "not-checked-out",
        "submodules that are not checked out",
        "git submodule update --init gets them",
      );
    case "sparse":
      return note("not-checked-out", "left out by the sparse checkout", "git sparse-checkout add gets them");
    case "lfs-pointer":
      return note("not-checked-out", "Git LFS pointers with no content", "git lfs pull gets it");
    case "ignored-repository":
      return note("ignored-repository", "repositories that are ignored", byName);
    case "other-encoding": {
      const remedy = suggest("name their encoding, as in", vocabulary("encoding", "latin1"));
      return note("other-encoding", "the pattern is not ASCII, and these files are not UTF-8", remedy);
    }
  }
}
