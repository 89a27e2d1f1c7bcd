export * from "./installed.ts";
export * from "./product.ts";
export * from "./scratch.ts";
