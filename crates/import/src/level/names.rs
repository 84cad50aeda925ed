//! The names of layers, classes and properties, and their constants.

use std::collections::{BTreeMap, BTreeSet};

use blit13_formats::level::hash;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::error::{Result, refuse};

/// What has a name. Each has a module of constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named {
    Layer,
    Class,
    Property,
}

/// The names of a set's levels, by their hashes.
#[derive(Clone, Debug, Default)]
pub struct Names(BTreeMap<(Named, u32), String>);

impl Named {
    fn noun(self) -> &'static str {
        ["layer", "class", "property"][self as usize]
    }
}

impl Names {
    /// Records a name, and gives its hash.
    pub fn add(&mut self, kind: Named, name: &str) -> Result<u32> {
        let known = self.0.entry((kind, hash(name))).or_insert_with(|| name.into());
        if known != name {
            refuse!(
                "the {} names `{known}` and `{name}` have the same hash. Rename one.",
                kind.noun()
            );
        }
        Ok(hash(name))
    }

    pub fn to_rust(&self) -> Result<TokenStream> {
        [Named::Layer, Named::Class, Named::Property]
            .into_iter()
            .map(|kind| self.module(kind))
            .collect()
    }

    fn module(&self, kind: Named) -> Result<TokenStream> {
        let names = self.0.iter().filter(|(key, name)| key.0 == kind && !name.is_empty());
        let mut constants = BTreeMap::new();
        for name in names.map(|it| it.1).collect::<BTreeSet<_>>() {
            let constant = constant(name);
            if let Some(other) = constants.insert(constant.clone(), name) {
                let noun = kind.noun();
                refuse!(
                    "`{other}` and `{name}` would both be the constant {noun}::{constant}. Rename one, or spell them alike."
                );
            }
        }
        let (module, doc) =
            (format_ident!("{}", kind.noun()), format!("The name of each {}.", kind.noun()));
        let (constants, names) = (constants.keys(), constants.values());
        Ok(quote! {
            #[doc = #doc]
            #[allow(dead_code, missing_docs, non_upper_case_globals, uncommon_codepoints)]
            pub mod #module {
                #(pub const #constants: ::blit13::level::Name = ::blit13::level::Name::new(#names);)*
            }
        })
    }
}

/// In capitals, with an underscore for whatever could not be there, and before a first digit.
fn constant(name: &str) -> Ident {
    let may_be_there = |letter: char| {
        letter.is_alphanumeric() && syn::parse_str::<Ident>(&format!("A{letter}")).is_ok()
    };
    let text = String::from_iter(
        name.to_uppercase().chars().map(|it| if may_be_there(it) { it } else { '_' }),
    );
    syn::parse_str(&text).unwrap_or_else(|_| format_ident!("_{text}"))
}
