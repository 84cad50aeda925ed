//! How much memory the program under test would find free on DOS.

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use blit13_formats::memory::{LOAD_SIZES, USUALLY_FREE};

/// The near segment, and the code of a typical game.
const BESIDE_THE_ART: u32 = (64 + 48) * 1024;

/// For a test that draws with no simulator, and so is not the program.
pub const WITH_NO_PROGRAM: u32 = 448 * 1024;

/// The bytes of a [`far_static!`](crate::far_static).
#[doc(hidden)]
pub struct BuiltIn(pub usize);

inventory::collect!(BuiltIn);

/// Counts some bytes toward the program's size.
#[doc(hidden)]
#[macro_export]
macro_rules! count_built_in {
    ($bytes:expr) => {
        $crate::simulator::inventory::submit!($crate::simulator::BuiltIn($bytes));
    };
}

/// What DOS usually has, less the program as `cargo dos` last built it. Before its first build only
/// its art is known.
pub static FREE_MEMORY: LazyLock<u32> = LazyLock::new(|| {
    let art =
        || inventory::iter::<BuiltIn>().map(|art| art.0.next_multiple_of(16) as u32).sum::<u32>();
    USUALLY_FREE.saturating_sub(as_last_built().unwrap_or_else(|| BESIDE_THE_ART + art()))
});

/// A program's own tests are named after it and a hash. Others take the package's program.
fn as_last_built() -> Option<u32> {
    let executable = env::current_exe().ok()?;
    let stem = executable.file_stem()?.to_str()?;
    let names = [Some(stem), stem.rsplit_once('-').map(|(name, _hash)| name)];
    let names = names.into_iter().flatten().map(String::from).chain(env::var("CARGO_PKG_NAME"));
    let sizes = executable.ancestors().map(|it| it.join(LOAD_SIZES)).find(|it| Path::is_dir(it))?;
    names
        .into_iter()
        .find_map(|name| fs::read_to_string(sizes.join(name.replace('-', "_"))).ok()?.parse().ok())
}
