#!/usr/bin/env node
try {
  require("../dist/repo-search-hook.cjs");
} catch (error) {
  require("./unbuilt.cjs").exit(error);
}
