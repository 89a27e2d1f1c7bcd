export * from "./product.ts";
export * from "./scratch.ts";
