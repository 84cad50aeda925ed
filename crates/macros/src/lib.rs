//! The macros that build art and plain data into a blit13 program. Use them through `blit13`.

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

/// It adds `#[repr(C)]`, and derives `Clone`, `Copy` and `bytemuck`'s `Pod` and `Zeroable`.
#[proc_macro_attribute]
pub fn pod(options: TokenStream, item: TokenStream) -> TokenStream {
    let head = if options.is_empty() {
        r#"
        #[derive(Clone, Copy, ::blit13::bytemuck::Pod, ::blit13::bytemuck::Zeroable)]
        #[bytemuck(crate = "::blit13::bytemuck")]
        #[repr(C)]
        "#
    } else {
        r#"::core::compile_error!("`pod` takes no options");"#
    };
    head.parse::<TokenStream>().into_iter().chain([item]).collect()
}
