import { defineConfig } from "vitest/config";

// `npm run test:hosts` installs the hosts and takes the network away, so `npm test` leaves these out.
export default defineConfig({
  test: {
    include: ["test/real-hosts/*.check.ts"],
    globalSetup: ["test/real-hosts/support/pack.ts"],
    setupFiles: ["test/support/setup.ts"],
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
