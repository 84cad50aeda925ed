//! Converted art as Rust: what `include_art!` expands to.

use std::collections::HashMap;
use std::path::Path;

use blit13_formats::picture;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use crate::animation::Animation;
use crate::art::{Asset, Content};
use crate::error::{Error, Result};
use crate::font::Font;
use crate::model::Model;
use crate::options::Form;
use crate::pictures::Pictures;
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
    let assets = (art.assets.iter())
        .map(|asset| constant(asset).map_err(|error| asset.blame(error)))
        .collect::<Result<Vec<_>>>()?;
    let colours = art.palette.map(|[red, green, blue]| quote!(Rgb(#red, #green, #blue)));
    let files = art.files.iter().map(|path| path.to_string_lossy());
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
            #(#assets)*
        }
    })
}

fn constant(asset: &Asset) -> Result<TokenStream> {
    let name = syn::parse_str::<Ident>(&asset.name).map_err(Error::new)?;
    let mut far = Far::default();
    let (kind, value) = definition(&asset.content, &name, &mut far)?;
    let keyword = match asset.content {
        Content::Bank(_) | Content::Colour(_) | Content::Ramp(..) => quote!(const),
        _ => quote!(static),
    };
    let (data, doc) = (far.definition(&name, &asset.origin), format!("From `{}`.", asset.origin));
    Ok(quote! {
        #[doc = #doc]
        #[allow(dead_code)]
        pub #keyword #name: #kind = { #data #value };
    })
}

/// The type and the value of an asset.
fn definition(
    content: &Content,
    name: &Ident,
    far: &mut Far,
) -> Result<(TokenStream, TokenStream)> {
    let index = quote!(::blit13::colour::Index);
    let (kind, constructor) = match content {
        Content::Pictures(pictures) => return frames(pictures, name, far),
        Content::Bank(bank) => return Ok((quote!(u8), quote!(#bank))),
        Content::Colour(colour) => return Ok((index.clone(), quote!(#index(#colour)))),
        Content::Ramp(first, shades) => (quote!(art::Ramp), quote!(new(#index(#first), #shades))),
        Content::Animation(Animation { steps, repeats }) => {
            let steps = steps.iter().map(|(frame, millis)| quote!((#frame, #millis)));
            (quote!(art::Animation), quote!(new(&[#(#steps),*], #repeats)))
        }
        Content::Font(Font { sheet, metrics }) => {
            let pixels = far.embed(name, sheet.encode(&sheet.frames[0])?);
            let metrics = far.embed(name, metrics.clone());
            (quote!(art::SheetFont), quote!(embedded(#pixels, #metrics)))
        }
        Content::Table(entries) => {
            let entries = far.embed(name, entries.clone());
            (quote!(blend::MixTable), quote!(embedded(#entries)))
        }
        Content::Model(Model { words, .. }) => {
            let bytes = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            let words = far.embed(name, bytes);
            (quote!(solid::Solid), quote!(embedded(#words)))
        }
    };
    Ok((quote!(::blit13::#kind), quote!(::blit13::#kind::#constructor)))
}

/// The type and the value of some frames.
fn frames(pictures: &Pictures, name: &Ident, far: &mut Far) -> Result<(TokenStream, TokenStream)> {
    let kind = match pictures.form {
        Form::Sprite => quote!(Sprite),
        Form::Bitmap | Form::Font => quote!(Bitmap::<::blit13::colour::Index>),
        Form::Rle => quote!(Rle::<::blit13::colour::Index>),
        Form::Masked => quote!(Masked),
        Form::Masked16 => quote!(Masked16),
        Form::Bitmap565 => quote!(Bitmap::<::blit13::colour::Rgb565>),
        Form::Rle565 => quote!(Rle::<::blit13::colour::Rgb565>),
    };
    let kind = quote!(::blit13::sprite::#kind);
    let mut values = Vec::new();
    for frame in &pictures.frames {
        let bytes = pictures.encode(frame)?;
        let is_rare = bytes[picture::field::TAGS as usize] & picture::tag::RUNS == 0;
        far.has_rare_sprites |= is_rare && pictures.form == Form::Sprite;
        let picture = far.embed(name, bytes);
        values.push(quote!(#kind::embedded(#picture)));
    }
    let count = values.len();
    Ok(if pictures.is_array {
        (quote!([#kind; #count]), quote!([#(#values),*]))
    } else {
        (kind, values.remove(0))
    })
}

/// The far memory of an asset. One static for all its frames compiles far faster than one each.
#[derive(Default)]
struct Far {
    bytes: Vec<u8>,
    /// Where each part starts. Equal frames share one.
    starts: HashMap<Vec<u8>, usize>,
    has_rare_sprites: bool,
}

impl Far {
    /// Adds a part on a paragraph, and gives the `Embedded` for it.
    fn embed(&mut self, name: &Ident, part: Vec<u8>) -> TokenStream {
        let size = part.len();
        let start = *self.starts.entry(part).or_insert_with_key(|part| {
            let start = self.bytes.len().next_multiple_of(16);
            self.bytes.resize(start, 0);
            self.bytes.extend(part);
            start
        });
        quote!(unsafe { ::blit13::Embedded::part(&#name, #start, #size) })
    }

    /// It has the asset's own name, which is what `cargo dos size` then shows.
    fn definition(&self, name: &Ident, origin: &str) -> TokenStream {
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
        let loops = self.has_rare_sprites.then(|| quote!(::blit13::link_rare_sprites!();));
        quote!(#too_large #loops ::blit13::far_static!(#name: [::core::primitive::u8; #size] = *#bytes);)
    }
}
