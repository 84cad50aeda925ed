//! The macros that build art into a blit13 program. Use them through `blit13`.

#![forbid(unsafe_code)]

use std::env;
use std::path::Path;

use proc_macro::TokenStream;

/// The module has `PALETTE`, which all its art shares, and a constant for each item. Paths are
/// from the package's folder, and a change to a file rebuilds the program. `docs/art.md` lists
/// every option.
#[proc_macro]
pub fn include_art(input: TokenStream) -> TokenStream {
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    blit13_import::expand(input.into(), Path::new(&package)).into()
}
