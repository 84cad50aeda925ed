//! The source of `core` and `alloc`, which are compiled afresh for the DOS target.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::{output_of, rustc};

const LIBRARY: &str = "lib/rustlib/src/rust/library";

/// The `library` folder of the compiler's `rust-src` component, which is fetched if missing:
/// from conda-forge where `micromamba` is on the `PATH`, and otherwise through rustup.
pub fn rust_src() -> Result<PathBuf> {
    let in_sysroot = PathBuf::from(output_of(rustc().arg("--print=sysroot"))?).join(LIBRARY);
    if in_sysroot.is_dir() {
        return Ok(in_sysroot);
    }
    let banner = output_of(rustc().arg("--version"))?;
    let version = banner.split(' ').nth(1);
    let version = version.with_context(|| format!("no version in rustc's answer `{banner}`"))?;

    let cache = dirs::cache_dir().context("there is no cache folder: set HOME")?;
    let cache = cache.join("cargo-dos");
    fs::create_dir_all(&cache).with_context(|| format!("cannot create {}", cache.display()))?;
    let turn = File::create(cache.join("rust-src.lock"))?;
    turn.lock()?;
    let prefix = cache.join(format!("rust-src-{version}"));
    if prefix.is_dir() {
        return Ok(prefix.join(LIBRARY));
    }

    eprintln!("Fetching rust-src {version}");
    let fetched = if let Ok(micromamba) = which::which("micromamba") {
        // A download that is cut short must not pass for a whole one.
        let scratch = tempfile::tempdir_in(&cache)?;
        let draft = scratch.path().join("prefix");
        let mut create = Command::new(micromamba);
        create.args(["create", "-y", "-p"]).arg(&draft);
        create.args(["-c", "conda-forge", "--no-deps"]);
        output_of(create.arg(format!("rust-src={version}")))
            .and_then(|_| Ok(fs::rename(draft, &prefix)?))
            .map(|()| prefix.join(LIBRARY))
    } else {
        output_of(Command::new("rustup").args(["component", "add", "rust-src"])).map(|_| in_sysroot)
    };
    fetched.context(
        "a DOS build needs rust-src (install it with `rustup component add rust-src`), \
         and fetching it failed",
    )
}
