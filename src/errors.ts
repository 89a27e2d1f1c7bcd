import type { EngineErrorCode } from "./native/generated/json.ts";

export type ErrorCode =
  | EngineErrorCode
  /** The native binary is missing or cannot be loaded. */
  | "addon"
  /** An agent's settings file cannot be read or changed safely. */
  | "settings"
  /** The index host cannot be started or reached. */
  | "host";

/** Every failure that repo-search reports. */
export class RepoSearchError extends Error {
  override readonly name = "RepoSearchError";
  readonly code: ErrorCode;
  /** The path that it is about, as the caller wrote it. */
  readonly path?: string;
  /** For `denied`: which of the `deny` rules refused that path, from 0. */
  readonly rule?: number;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown; path?: string; rule?: number }) {
    super(message, options);
    this.code = code;
    this.path = options?.path;
    this.rule = options?.rule;
  }
}

export const usageError = (message: string) => new RepoSearchError("usage", message);

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Which of `paths` the addon's error is about. */
export const culpritOf = (error: RepoSearchError, paths: string[]) =>
  paths.find((path) => path === error.path);

/** The `errno` name of a failed system call, such as `ENOENT`. */
export const systemCode = (error: unknown) => (error as { code?: string } | undefined)?.code;

export function toRepoSearchError(error: unknown): RepoSearchError {
  if (error instanceof RepoSearchError) return error;
  if (String(systemCode(error)).startsWith("ERR_PARSE_ARGS_")) return usageError(messageOf(error));
  const code = error instanceof Error && "syscall" in error ? "io" : "internal";
  return new RepoSearchError(code, messageOf(error), { cause: error });
}
