//! What differs between languages: their grammar, which nodes define a name, and what such a line looks like.
//!
//! A language's rules see one node or one skeleton, and know nothing of the file around it or of the query.
//! A new language is a grammar, a file like `ruby.rs` and a row in `of_name`.
//!
//! The rules are code rather than the grammars' `tags.scm`. Those leave out most constants, fields and enum
//! members, and compiling one costs each process 9 ms (PHP) to over 200 ms (C#, Swift) before it reads a file.

mod c;
mod c_sharp;
mod go;
mod java;
mod kotlin;
mod nodes;
mod php;
mod python;
mod ruby;
mod rules;
mod rust;
mod script;
mod shell;
mod swift;

pub use rules::{Language, Lexical, Scope};

/// By the extension of a file, or by its name if it has none.
pub fn of_name(name: &[u8]) -> Option<&'static Language> {
    Some(match name {
        b"ts" | b"mts" | b"cts" => &script::TYPESCRIPT,
        b"tsx" => &script::TSX,
        b"js" | b"mjs" | b"cjs" | b"jsx" => &script::JAVASCRIPT,
        b"py" | b"pyi" | b"pyw" => &python::PYTHON,
        b"rs" => &rust::RUST,
        b"go" => &go::GO,
        b"java" => &java::JAVA,
        b"c" => &c::C,
        b"h" | b"cc" | b"cpp" | b"cxx" | b"c++" | b"hh" | b"hpp" | b"hxx" | b"h++" | b"inl"
        | b"ipp" | b"tcc" => &c::CPP,
        b"cs" => &c_sharp::C_SHARP,
        b"rb" | b"rake" | b"gemspec" | b"Rakefile" | b"Gemfile" => &ruby::RUBY,
        b"php" | b"phtml" => &php::PHP,
        b"kt" | b"kts" => &kotlin::KOTLIN,
        b"swift" => &swift::SWIFT,
        b"sh" | b"bash" | b"zsh" | b"bashrc" | b"zshrc" => &shell::SHELL,
        _ => return None,
    })
}
