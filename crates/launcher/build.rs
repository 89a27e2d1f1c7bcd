//! Gives the launcher the package's version, since only a host of that version may answer for it.

fn main() {
    const MANIFEST: &str = "../../package.json";
    println!("cargo::rerun-if-changed={MANIFEST}");
    let manifest = std::fs::read_to_string(MANIFEST).expect("the package has a manifest");
    let mut strings = manifest.split('"').skip_while(|&string| string != "version");
    println!("cargo::rustc-env=PACKAGE_VERSION={}", strings.nth(2).expect("it has a version"));
}
