//! A git.exe for tests under Wine, which hands each command to the Linux git. Wine's pipes do not reach a
//! Linux process, so input and output go through files. Every path must be on `Z:`, which is Linux's `/`.

use std::ffi::{CString, c_char};
use std::io::{self, Write};
use std::{env, fs, process, ptr};

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn __wine_unix_spawnvp(arguments: *const *const c_char, wait: i32) -> i32;
}

fn for_linux(text: &str) -> String {
    match text.split_once("Z:") {
        Some((before, path)) => format!("{before}{}", path.replace('\\', "/")),
        None => text.to_owned(),
    }
}

fn main() -> io::Result<()> {
    let files = env::temp_dir().join(format!("git-{}", process::id()));
    fs::create_dir_all(&files)?;
    io::copy(&mut io::stdin(), &mut fs::File::create(files.join("in"))?)?;

    let script = r#"exec env -i -C "$@" <"$0/in" >"$0/out" 2>"$0/err""#;
    let mut words = vec!["/bin/sh".to_owned(), "-c".to_owned(), script.to_owned()];
    words.extend([&files, &env::current_dir()?].map(|path| path.display().to_string()));
    let settings = env::vars()
        .filter(|(name, _)| name == "HOME" || name.starts_with("GIT_") || name.starts_with("XDG_"));
    words.extend(settings.map(|(name, value)| format!("{name}={value}")));
    words.push("git".to_owned());
    words.extend(env::args().skip(1));

    let words: Vec<_> = words.iter().flat_map(|word| CString::new(for_linux(word))).collect();
    let pointers: Vec<_> = words.iter().map(|word| word.as_ptr()).chain([ptr::null()]).collect();
    // SAFETY: the list ends in null, and each other item is a live C string.
    let status = unsafe { __wine_unix_spawnvp(pointers.as_ptr(), 1) };

    io::stdout().write_all(&fs::read(files.join("out"))?)?;
    io::stderr().write_all(&fs::read(files.join("err"))?)?;
    fs::remove_dir_all(&files)?;
    process::exit(status)
}
