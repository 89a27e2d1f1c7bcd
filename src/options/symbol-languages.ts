/** The languages whose definitions can be read, as help names them. */
export const SYMBOL_LANGUAGES =
  "JS, TS, Python, Rust, Go, Java, C, C++, C#, Ruby, PHP, Kotlin, Swift, shell, Vue and Svelte";
