import { libraryVocabulary, type Vocabulary } from "../options/vocabulary.ts";

/** What differs between the CLI, the library and the MCP server on the one way through a query. */
export interface Caller {
  vocabulary: Vocabulary;
  /** Rows reach it as data, so they say which pattern matched, and where in a line that is cut. */
  wantsDetails?: boolean;
  /** Reads at most `limit + 1` bytes. Where it is absent, a lane file named `-` is just a file. */
  readStdin?: (limit: number) => Buffer;
  /** Where it is absent, the temp folder is this process's. */
  tempFolder?: () => string;
}

export const libraryCaller: Caller = { vocabulary: libraryVocabulary, wantsDetails: true };
