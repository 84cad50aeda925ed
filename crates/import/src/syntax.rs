//! The text of a set: the body of the macro, or a list file.

use blit13_formats::mixing::{Mix, STEPS};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{LitStr, Token, braced, token};

use crate::error::Error;
use crate::options::{Options, Subject, parse_colour, parse_number};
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
        let name = input.parse()?;
        let body;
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

/// Reads the text of a list file.
pub fn list(text: &str, defaults: Options) -> crate::Result<Set> {
    let body = (|input: ParseStream| Body::parse(input, defaults)).parse_str(text);
    body.map(|body| body.set)
        .map_err(|error| Error::new(&error).about(format!("line {}", error.span().start().line)))
}

fn source(input: ParseStream) -> syn::Result<Source> {
    const EXPECTED: &str = "expected a path in quotes, `colour(\"#ff8000\")`, \
        `ramp(\"#000000\", \"#ff8000\")`, `translucent(16)`, `shadow(16)`, `additive()` or \
        `subtractive()`";
    if input.peek(LitStr) {
        return Ok(Source::file(input.parse::<LitStr>()?.value().into()));
    }
    if !(input.peek(syn::Ident) && input.peek2(token::Paren)) {
        return Err(input.error(EXPECTED));
    }
    let (kind, arguments): (Ident, _) = (input.parse()?, text_of(input)?);
    let arguments: Vec<_> = arguments.split_terminator(',').collect();
    let steps = |text| parse_number(text, 0..=STEPS);
    let source = match (kind.to_string().as_str(), arguments.as_slice()) {
        ("colour" | "color", [colour]) => parse_colour(colour).map(Source::Colour),
        ("ramp", stops @ [_, _, ..]) => {
            stops.iter().map(|stop| parse_colour(stop)).collect::<Result<_, _>>().map(Source::Ramp)
        }
        ("translucent", [alpha]) => steps(alpha).map(Mix::Translucent).map(Source::Table),
        ("shadow", [darkness]) => steps(darkness).map(Mix::Shadow).map(Source::Table),
        ("additive", []) => Ok(Source::Table(Mix::Additive)),
        ("subtractive", []) => Ok(Source::Table(Mix::Subtractive)),
        _ => Err(Error::new(EXPECTED)),
    };
    source.map_err(|error| syn::Error::new(kind.span(), error))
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
