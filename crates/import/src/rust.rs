//! Converted art as Rust: what `include_art!` expands to.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use crate::art::Asset;
use crate::error::{Error, Result};
use crate::syntax::Module;

/// All the memory that DOS can have.
const CONVENTIONAL_KIB: usize = 640;

/// Expands the input of `include_art!`, whose paths are from a folder, to a module or an error.
pub fn expand(input: TokenStream, folder: &Path) -> TokenStream {
    let expanded = syn::parse2(input).and_then(|module: Module| {
        items(&module, folder).map_err(|error| {
            let name = error.item.map_or(&module.name, |item| &module.body.names[item]);
            syn::Error::new(name.span(), error)
        })
    });
    expanded.unwrap_or_else(syn::Error::into_compile_error)
}

fn items(Module { head, name, body }: &Module, folder: &Path) -> Result<TokenStream> {
    let art = body.set.convert(folder)?;
    let assets = constants(&art.assets)?;
    let colours = art.palette.map(|[red, green, blue]| quote!(Rgb(#red, #green, #blue)));
    let files = art.files.iter().map(|path| path.to_string_lossy());
    let warnings =
        art.warnings.iter().map(|it| warning(it, it.item.map_or(name, |at| &body.names[at])));
    Ok(quote! {
        #head mod #name {
            // Cargo watches the files that are included.
            #(const _: &[u8] = ::core::include_bytes!(#files);)*

            /// The palette that all the art here shares.
            #[allow(dead_code)]
            pub static PALETTE: ::blit13::colour::Palette = {
                use ::blit13::colour::{Palette, Rgb};
                Palette([#(#colours),*])
            };
            #assets
            #(#warnings)*
        }
    })
}

/// On stable Rust, a macro can warn only by using something deprecated.
fn warning(warning: &Error, item: &Ident) -> TokenStream {
    let note = warning.to_string();
    quote_spanned! {item.span()=>
        const _: () = {
            #[deprecated(note = #note)]
            const WARNING: () = ();
            WARNING
        };
    }
}

/// Parts that several assets have go in a static for just those, so that a program still carries
/// only what it uses.
fn constants(assets: &[Asset]) -> Result<TokenStream> {
    let (none, mut shared) = (HashMap::new(), HashMap::new());
    let alone =
        assets.iter().map(|asset| Constant::new(asset, &none)).collect::<Result<Vec<_>>>()?;
    let mut users = BTreeMap::<_, Vec<_>>::new();
    for (place, constant) in alone.iter().enumerate() {
        constant.far.starts.keys().for_each(|part| users.entry(part).or_default().push(place));
    }
    let mut pools = BTreeMap::new();
    for (part, users) in users.into_iter().filter(|(_, users)| users.len() > 1) {
        let name = format_ident!("{}__SHARED_{}", alone[users[0]].far.name, pools.len());
        let pool = pools.entry(users).or_insert_with(|| Far::new(name, &none));
        shared.insert(part.clone(), pool.embed(part.clone()));
    }

    let mut tokens = TokenStream::new();
    for (users, pool) in &pools {
        tokens.extend(pool.definition(&assets[users[0]].origin));
    }
    for (asset, alone) in assets.iter().zip(&alone) {
        let shares = alone.far.starts.keys().any(|part| shared.contains_key(part));
        let again = shares.then(|| Constant::new(asset, &shared)).transpose()?;
        tokens.extend(again.as_ref().unwrap_or(alone).tokens(&asset.origin));
    }
    Ok(tokens)
}

/// The far memory that an asset takes by itself when it is built in, or 0 if it cannot be.
pub fn far_bytes(asset: &Asset) -> u64 {
    let none = HashMap::new();
    let mut far = Far::new(format_ident!("ANY"), &none);
    _ = asset.content.with_output(|output| output.to_rust(&mut far));
    far.bytes.len().next_multiple_of(16) as u64
}

struct Constant<'a> {
    definition: Definition,
    far: Far<'a>,
}

impl<'a> Constant<'a> {
    fn new(asset: &Asset, shared: &'a Shared) -> Result<Self> {
        let name = syn::parse_str(&asset.name).map_err(|error| asset.blame(Error::new(error)))?;
        let mut far = Far::new(name, shared);
        let definition = asset.content.with_output(|output| output.to_rust(&mut far));
        Ok(Self { definition: definition.map_err(|error| asset.blame(error))?, far })
    }

    fn tokens(&self, origin: &str) -> TokenStream {
        let (Definition { keyword, kind, value, beside }, name) =
            (&self.definition, &self.far.name);
        let (data, doc) = (self.far.definition(origin), format!("From `{origin}`."));
        let loops = self.far.has_rare_sprites.then(|| quote!(::blit13::link_rare_sprites!();));
        quote! {
            #[doc = #doc]
            #[allow(dead_code)]
            pub #keyword #name: #kind = { #loops #data #value };
            #beside
        }
    }
}

/// An asset as a static or a constant.
pub struct Definition {
    keyword: TokenStream,
    pub kind: TokenStream,
    pub value: TokenStream,
    /// Any other items that it puts in the module.
    pub beside: TokenStream,
}

impl Definition {
    /// A static with a type and a value.
    pub fn new(kind: TokenStream, value: TokenStream) -> Self {
        Self { keyword: quote!(static), kind, value, beside: TokenStream::new() }
    }

    /// A static array of some values of a type.
    pub fn array(kind: &TokenStream, values: &[TokenStream]) -> Self {
        let count = values.len();
        Self::new(quote!([#kind; #count]), quote!([#(#values),*]))
    }

    /// That, or else a static of the first value.
    pub fn of_values(kind: &TokenStream, values: &[TokenStream], is_array: bool) -> Self {
        if is_array {
            Self::array(kind, values)
        } else {
            Self::new(kind.clone(), values[0].clone())
        }
    }

    /// A static that a constructor makes, of a type whose path is from `blit13`.
    pub fn call(kind: TokenStream, constructor: TokenStream) -> Self {
        Self::new(quote!(::blit13::#kind), quote!(::blit13::#kind::#constructor))
    }

    pub fn constant(self) -> Self {
        Self { keyword: quote!(const), ..self }
    }
}

/// The `Embedded` for each part that is in a static of the module.
type Shared = HashMap<Vec<u8>, TokenStream>;

/// The far memory of an asset. One static for all its frames compiles far faster than one each.
pub struct Far<'a> {
    /// The asset's own, which is what `cargo dos size` then shows.
    pub name: Ident,
    bytes: Vec<u8>,
    /// Where each part starts. Equal frames share one.
    starts: HashMap<Vec<u8>, usize>,
    shared: &'a Shared,
    /// Whether any sprite needs the loops that few programs do.
    pub has_rare_sprites: bool,
}

impl<'a> Far<'a> {
    fn new(name: Ident, shared: &'a Shared) -> Self {
        Self { name, bytes: Vec::new(), starts: HashMap::new(), shared, has_rare_sprites: false }
    }

    /// Adds a part on a paragraph, and gives the `Embedded` for it.
    pub fn embed(&mut self, part: Vec<u8>) -> TokenStream {
        if let Some(shared) = self.shared.get(&part) {
            return shared.clone();
        }
        let (name, size) = (&self.name, part.len());
        let start = *self.starts.entry(part).or_insert_with_key(|part| {
            let start = self.bytes.len().next_multiple_of(16);
            self.bytes.resize(start, 0);
            self.bytes.extend(part);
            start
        });
        quote!(unsafe { ::blit13::Embedded::part(&#name, #start, #size) })
    }

    fn definition(&self, origin: &str) -> TokenStream {
        let name = &self.name;
        let (size, bytes) = (self.bytes.len(), Literal::byte_string(&self.bytes));
        if size == 0 {
            return TokenStream::new();
        }
        let too_large = (size > CONVENTIONAL_KIB << 10).then(|| {
            let text = format!(
                "{origin}: it takes {} KiB, and DOS has {CONVENTIONAL_KIB}. Choose a smaller \
                 `form` or `budget`, or split it into packs.",
                size >> 10
            );
            let error = syn::Error::new(Span::call_site(), text).into_compile_error();
            quote!(::blit13::on_dos! { #error })
        });
        quote!(#too_large ::blit13::far_static!(#name: [::core::primitive::u8; #size] = *#bytes);)
    }
}
