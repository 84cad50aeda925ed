//! The macros that build art into a blit13 program. Use them through `blit13`.

#![forbid(unsafe_code)]

use std::env;
use std::path::Path;

use proc_macro::TokenStream;

/// Converts art files as the program is built, and makes a module of constants in far memory.
///
/// ```text
/// blit13::include_art!(mod art {
///     reserve: 240..256,
///     SHIP = "art/ship.png" { hot_spot: centre },
///     TILES = "art/tiles.png" { grid: 16x16, spacing: 1, form: bitmap },
///     INK = colour("#ffffff"),
///     FIRE = ramp("#400000", "#ff8000", "#ffffc0") { shades: 16, at: 240 },
/// });
/// ```
///
/// The module has `PALETTE`, which all its art shares, and a constant for each item. Paths are
/// from the package's folder, and a change to a file rebuilds the program. `docs/art.md` lists
/// every option.
#[proc_macro]
pub fn include_art(input: TokenStream) -> TokenStream {
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    blit13_import::expand(input.into(), Path::new(&package)).into()
}
