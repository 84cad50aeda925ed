//! The `include_art!` in a file of Rust, whose palette another set shares.

use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

use crate::error::{Error, Result, refuse};
use crate::files::{Files, extension};
use crate::set::Set;
use crate::syntax::Module;

pub fn is_rust(path: &Path) -> bool {
    extension(path) == "rs"
}

/// Its set, and the folder of its package, from which the set's paths are.
pub fn read(files: &mut Files, path: &Path) -> Result<(Set, PathBuf)> {
    let at_line = |error: &dyn std::fmt::Display, line| Error::new(format!("line {line}: {error}"));
    let tokens = files.text(path)?.parse::<TokenStream>();
    let mut bodies = Vec::new();
    find(tokens.map_err(|error| at_line(&error, error.span().start().line))?, &mut bodies);
    let body = match &bodies[..] {
        [body] => body.clone(),
        [] => refuse!("it has no `include_art!`. Name the file that has."),
        _ => refuse!("it has several `include_art!`. Give the one to share a file of its own."),
    };
    let module: Module =
        syn::parse2(body).map_err(|error| at_line(&error, error.span().start().line))?;
    let set = module.body.set;
    if let Some(other) = set.options.palette.as_deref().filter(|path| is_rust(path)) {
        refuse!("it takes its own palette from {}. Name that file.", other.display());
    }
    let path = files.resolve(path).canonicalize().map_err(Error::new)?;
    match path.ancestors().find(|folder| folder.join("Cargo.toml").is_file()) {
        Some(package) => Ok((set, package.into())),
        None => refuse!("no folder above it has a Cargo.toml. Name a file in your package."),
    }
}

fn find(tokens: TokenStream, bodies: &mut Vec<TokenStream>) {
    let tokens = Vec::from_iter(tokens);
    for (place, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        match &tokens[..place] {
            [.., TokenTree::Ident(name), TokenTree::Punct(_)] if name == "include_art" => {
                bodies.push(group.stream());
            }
            _ => find(group.stream(), bodies),
        }
    }
}
