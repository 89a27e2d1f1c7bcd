#!/usr/bin/env node
try {
  require("../dist/repo-search-ctl.cjs");
} catch (error) {
  require("./unbuilt.cjs").exit(error);
}
