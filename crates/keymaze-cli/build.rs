//! Links the release binary statically on Linux with glibc, where the static C library is installed.
//!
//! Loading shared libraries and relocating the binary takes as long as solving a million cells does.
//! The usual `crt-static` flag cannot be set from a manifest, so `cargo install` would not get it.
//! Instead, each shared library that rustc asks for is shadowed by a linker script that names its
//! static twin. Set `KEYMAZE_LINK_SHARED` to link in the usual way.
//!
//! The kernel maps a binary in pieces of 64 KiB, with a page fault for each. So the code that solving
//! runs, which `link/solving.txt` lists, is put side by side.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const ARCHIVES: [&str; 4] = ["libc.a", "libm.a", "libgcc_eh.a", "libgcc.a"];
const SHADOWED: [&str; 7] = ["c", "m", "gcc_s", "util", "rt", "pthread", "dl"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=KEYMAZE_LINK_SHARED");
    let setting = |name| env::var(name).unwrap_or_default();
    let is_native_gnu = setting("TARGET") == setting("HOST") && setting("TARGET").ends_with("-linux-gnu");
    let is_customised =
        ["KEYMAZE_LINK_SHARED", "RUSTC_LINKER"].into_iter().any(|name| !setting(name).is_empty());
    if !is_native_gnu || is_customised || setting("PROFILE") != "release" {
        return Ok(());
    }
    let Some(archives) = ARCHIVES.into_iter().map(find).collect::<Option<Vec<_>>>() else { return Ok(()) };
    let folder = PathBuf::from(setting("OUT_DIR"));
    for name in SHADOWED {
        fs::write(folder.join(format!("lib{name}.so")), format!("GROUP({})", archives.join(" ")))?;
    }
    for argument in [&format!("-L{}", folder.display()), "-static", "-no-pie"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    // Flags may choose another linker, and not all can add to their own script.
    if setting("CARGO_ENCODED_RUSTFLAGS").is_empty() {
        let (script, solving) = (folder.join("solving.ld"), include_str!("link/solving.txt"));
        fs::write(&script, format!("SECTIONS {{ .text.solving : {{\n{solving}}} }} INSERT BEFORE .text;\n"))?;
        println!("cargo::rustc-link-arg-bins=-T{}", script.display());
    }
    Ok(())
}

/// The quoted path of one of the C compiler's libraries, if it has it.
fn find(archive: &str) -> Option<String> {
    let output = Command::new("cc").arg(format!("-print-file-name={archive}")).output().ok()?;
    let path = String::from_utf8(output.stdout).ok()?.trim().to_owned();
    Path::new(&path).is_absolute().then(|| format!("\"{path}\""))
}
