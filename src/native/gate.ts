import { abortedBy, onAbort } from "./abort.ts";

/** Async calls hold a thread of libuv's pool, which has four. One stays free for the program's own I/O. */
const MAX_RUNNING = 3;

let running = 0;
const waiting = new Set<() => void>();

/** Takes a turn. Returns nothing when one is free, so that the usual call does not wait for a tick. */
export function enter(signal: AbortSignal | undefined): Promise<void> | undefined {
  if (signal?.aborted) throw abortedBy(signal);
  if (running < MAX_RUNNING) {
    running++;
    return undefined;
  }
  return new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, (aborted) => {
      stopListening();
      waiting.delete(admit);
      reject(abortedBy(aborted));
    });
    const admit = () => {
      stopListening();
      resolve();
    };
    waiting.add(admit);
  });
}

/** Hands the turn to the call that has waited longest. */
export function leave(): void {
  const [next] = waiting;
  if (!next) running--;
  else {
    waiting.delete(next);
    next();
  }
}
