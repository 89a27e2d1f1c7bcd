import { RepoSearchError } from "../errors.ts";

type Listener = (signal: AbortSignal) => void;

export const abortedBy = (signal: AbortSignal) =>
  new RepoSearchError("aborted", "the call was aborted", { cause: signal.reason });

/** Many calls may share a signal, and Node warns of a leak past ten listeners, so each signal gets one. */
const listenersOf = new WeakMap<AbortSignal, Set<Listener>>();

function notify(this: AbortSignal): void {
  for (const listener of listenersOf.get(this) ?? []) listener(this);
}

/** Returns the function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: Listener): () => void {
  if (!signal) return () => {};
  const listeners = listenersOf.get(signal) ?? new Set();
  listenersOf.set(signal, listeners.add(listener));
  signal.addEventListener("abort", notify, { once: true });
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) signal.removeEventListener("abort", notify);
  };
}
