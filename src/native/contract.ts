/** Names for what crosses between TypeScript and the addon. The shapes are generated from the Rust source. */
import type * as Bindings from "./generated/addon.ts";
import type { AnyBound, Coverage, Request, SearchSummary } from "./generated/json.ts";

export type * from "./generated/json.ts";

export type Addon = typeof Bindings;
export type NativeIndex = Bindings.Index;
export type Parcel = Bindings.Parcel;

/** A whole answer, or the last parcel of one that was streamed. */
export type PackedAnswer = Required<Parcel>;

export type RequestOf<Kind extends Request["kind"]> = Extract<Request, { kind: Kind }>;
export type SearchRequest = RequestOf<"search">;
export type InventoryRequest = RequestOf<"inventory">;

export type Summary = Coverage & SearchSummary;

export type Bound = Exclude<AnyBound, "max-content-bytes" | "max-entries" | "max-total-entries">;
export type InventoryBound = Exclude<
  AnyBound,
  "max-results" | "max-count" | "walk-budget" | "max-output-bytes"
>;
