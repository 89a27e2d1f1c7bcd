import { defineConfig } from "vitest/config";

// These need the tarballs of `npm run pack:release`, so `npm test` leaves them out.
export default defineConfig({
  test: {
    include: ["test/release/*.check.ts"],
    fileParallelism: false,
    testTimeout: 1_200_000,
    hookTimeout: 300_000,
  },
});
