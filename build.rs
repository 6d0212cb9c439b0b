//! The playground is embedded in the binary, so a file added to it calls for a new build.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
