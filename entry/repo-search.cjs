#!/usr/bin/env node
try {
  require("../dist/repo-search.cjs");
} catch (error) {
  require("./unbuilt.cjs").exit(error);
}
