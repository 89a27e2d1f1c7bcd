import { type ErrorCode, messageOf, RepoSearchError, toRepoSearchError } from "../errors.ts";
import { abortedBy, onAbort } from "./abort.ts";
import { addon } from "./addon.ts";
import type {
  Addon,
  Control,
  InventoryItem,
  InventoryRequest,
  NativeIndex,
  PackedAnswer,
  SearchRequest,
} from "./contract.ts";
import { enter, leave } from "./gate.ts";

/** A search as an engine takes it. */
export interface Job {
  request: SearchRequest;
  patterns: Uint8Array[];
  signal?: AbortSignal;
}

function translate(error: unknown): RepoSearchError {
  const parts = /^([a-z-]+): (.*)$/s.exec(messageOf(error));
  return parts ? new RepoSearchError(parts[1] as ErrorCode, parts[2] as string) : toRepoSearchError(error);
}

/** Calls the addon, and turns its failure into a `RepoSearchError`. */
export function callAddon<Answer>(call: (native: Addon) => Answer): Answer {
  try {
    return call(addon());
  } catch (error) {
    throw translate(error);
  }
}

export const boundaryOf = (root: string) => callAddon((native) => native.boundary(root));

export const newControl = () => new (addon().Control)();

async function callAsync<Answer>(
  control: Control,
  signal: AbortSignal | undefined,
  call: () => Promise<Answer>,
) {
  const turn = enter(signal);
  if (turn) await turn;
  const stopListening = onAbort(signal, () => control.cancel());
  try {
    signal?.throwIfAborted();
    const answer = await call();
    signal?.throwIfAborted();
    return answer;
  } catch (error) {
    throw signal?.aborted ? abortedBy(signal) : translate(error);
  } finally {
    stopListening();
    leave();
  }
}

export function runJob(job: Job, index?: NativeIndex, control = newControl()): Promise<PackedAnswer> {
  const request = JSON.stringify(job.request);
  return callAsync(control, job.signal, () => addon().search(request, job.patterns, control, index));
}

export function runJobSync({ request, patterns, signal }: Job): PackedAnswer {
  if (signal?.aborted) throw abortedBy(signal);
  return callAddon((native) => native.searchSync(JSON.stringify(request), patterns));
}

export async function runInventory(
  request: InventoryRequest,
  signal?: AbortSignal,
): Promise<InventoryItem[]> {
  const control = newControl();
  const json = JSON.stringify(request);
  return JSON.parse(await callAsync(control, signal, () => addon().inventory(json, control)));
}

export const fileTypes = (): Record<string, string[]> => JSON.parse(addon().fileTypes());
