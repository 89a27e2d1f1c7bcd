import { messageOf } from "../errors.ts";

export interface Check {
  name: string;
  /** `skipped`: an optional part that is not in use. */
  status: "ok" | "skipped" | "failed";
  detail: string;
  fix?: string;
}

/** `trial` says what it found, or throws what is wrong. */
export async function check(
  name: string,
  fix: string,
  trial: () => string | Promise<string>,
): Promise<Check> {
  try {
    return { name, status: "ok", detail: await trial() };
  } catch (error) {
    return { name, status: "failed", detail: messageOf(error), fix };
  }
}
