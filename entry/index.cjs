// `import` looks for the names before any code runs, and would blame them for a missing build.
if (!module) {
  module.exports = {
    RepoSearchError,
    definitions,
    files,
    filesSync,
    inventory,
    openRepository,
    outline,
    rank,
    search,
    searchSync,
    stream,
    uses,
  };
}
try {
  module.exports = require("../dist/index.cjs");
} catch (error) {
  throw require("./unbuilt.cjs").explain(error);
}
