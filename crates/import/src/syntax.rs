//! The text of a set: the body of the macro, or a list file.

use std::path::Path;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{LitStr, Token, braced, parenthesized, token};

use crate::options::{Options, Subject, parse_colour};
use crate::set::{Item, Set, Source};

/// The input of the macro.
pub struct Module {
    /// Its attributes and visibility.
    pub head: TokenStream,
    pub name: Ident,
    pub body: Body,
}

pub struct Body {
    pub set: Set,
    /// The name of each item as it was written, so that an error can point at it.
    pub names: Vec<Ident>,
}

impl Parse for Module {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut head = TokenStream::new();
        while !input.peek(Token![mod]) {
            if input.is_empty() {
                let text = "expected a module, such as `mod art { SHIP = \"art/ship.png\" }`";
                return Err(syn::Error::new(Span::call_site(), text));
            }
            head.extend([input.parse::<TokenTree>()?]);
        }
        input.parse::<Token![mod]>()?;
        let (name, body);
        name = input.parse()?;
        braced!(body in input);
        Ok(Self { head, name, body: Body::parse(&body, Options::default())? })
    }
}

impl Body {
    pub fn parse(input: ParseStream, options: Options) -> syn::Result<Self> {
        let mut body = Self { set: Set { options, items: Vec::new() }, names: Vec::new() };
        while !input.is_empty() {
            if input.peek2(Token![=]) {
                body.item(input)?;
            } else if input.peek2(Token![:]) && body.names.is_empty() {
                option(input, &mut body.set.options, Subject::Set)?;
            } else {
                let text = "expected an item, such as `SHIP = \"ship.png\"`. The set's options, \
                            such as `palette: \"game.gpl\"`, go before the first item";
                return Err(input.error(text));
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(body)
    }

    fn item(&mut self, input: ParseStream) -> syn::Result<()> {
        let name: Ident = input.parse()?;
        input.parse::<Token![=]>()?;
        let (source, mut options) = (source(input)?, self.set.options.clone());
        if input.peek(token::Brace) {
            let list;
            braced!(list in input);
            while !list.is_empty() {
                option(&list, &mut options, source.subject())?;
                list.parse::<Option<Token![,]>>()?;
            }
        }
        self.set.items.push(Item { name: name.to_string(), source, options });
        self.names.push(name);
        Ok(())
    }
}

fn source(input: ParseStream) -> syn::Result<Source> {
    const EXPECTED: &str = "expected a path in quotes, `colour(\"#ff8000\")` or \
                            `ramp(\"#000000\", \"#ff8000\")`";
    if input.peek(LitStr) {
        return Ok(Source::file(Path::new(&input.parse::<LitStr>()?.value())));
    }
    let kind: Ident = input.parse().map_err(|error| syn::Error::new(error.span(), EXPECTED))?;
    let list;
    parenthesized!(list in input);
    let colours = || -> syn::Result<Vec<_>> {
        let colour = |text: LitStr| {
            parse_colour(&text.value()).map_err(|error| syn::Error::new(text.span(), error))
        };
        Punctuated::<LitStr, Token![,]>::parse_terminated(&list)?.into_iter().map(colour).collect()
    };
    match (kind.to_string().as_str(), colours()?.as_slice()) {
        ("colour" | "color", &[colour]) => Ok(Source::Colour(colour)),
        ("ramp", stops @ [_, _, ..]) => Ok(Source::Ramp(stops.into())),
        _ => Err(syn::Error::new(kind.span(), EXPECTED)),
    }
}

fn option(input: ParseStream, options: &mut Options, subject: Subject) -> syn::Result<()> {
    let name: Ident = input.parse()?;
    input.parse::<Token![:]>()?;
    let mut value = String::new();
    while !input.is_empty() && !input.peek(Token![,]) {
        value += &text_of(input)?;
    }
    options
        .set(subject, &name.to_string(), &value)
        .map_err(|error| syn::Error::new(name.span(), error))
}

/// The next token as a command line would have it: without quotes, brackets or spaces.
fn text_of(input: ParseStream) -> syn::Result<String> {
    if input.peek(LitStr) {
        return Ok(input.parse::<LitStr>()?.value());
    }
    let all = |input: ParseStream| {
        std::iter::from_fn(|| (!input.is_empty()).then(|| text_of(input))).collect()
    };
    match input.parse()? {
        TokenTree::Group(group) => all.parse2(group.stream()),
        other => Ok(other.to_string()),
    }
}
