/** The languages in which a row can have a symbol, as help names them. */
export const SYMBOL_LANGUAGES = "JS, TS, Python, Rust, Go, Java, C and C++";
