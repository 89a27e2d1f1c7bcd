import type { Socket } from "node:net";

/** Node has no public way to it. Where a runtime hides it, the checks on the peer fail and clients scan. */
export const descriptorOf = (socket: Socket) => (socket as { _handle?: { fd?: number } })._handle?.fd ?? -1;
