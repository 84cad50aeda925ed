//! Writing the small things that come with a picture: points, rectangles and cycling ranges.

use blit13_formats::pack::{Kind, Record};
use quote::quote;

use super::{Output, counted};
use crate::cycles::Cycle;
use crate::error::Result;
use crate::rust::{Definition, Far};
use crate::slices::Places;

impl<const N: usize> Output for Places<N> {
    fn to_rust(&self, _: &mut Far) -> Result<Definition> {
        let kind = if N == 2 { quote!(Point) } else { quote!(Rect) };
        let kind = quote!(::blit13::geometry::#kind);
        let values = self.items.iter().map(|fields| quote!(#kind::new(#(#fields),*)));
        let definition = Definition::of_values(&kind, &Vec::from_iter(values), self.is_array);
        Ok(if self.is_array { definition } else { definition.constant() })
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        let kind = if N == 2 { Kind::Points } else { Kind::Rects };
        let data = self.items.as_flattened().iter().flat_map(|field| field.to_le_bytes());
        Ok((Record { count: self.items.len() as u16, ..Record::new(kind) }, data.collect()))
    }

    fn describe(&self) -> String {
        let first = match self.items[0][..] {
            [left, top, right, bottom] => {
                format!("{}x{} at ({left}, {top})", right - left, bottom - top)
            }
            ref point => format!("({}, {})", point[0], point[1]),
        };
        let all = counted(self.items.len(), if N == 2 { "point" } else { "rectangle" });
        format!("{all}, {}{first}", if self.items.len() > 1 { "the first " } else { "" })
    }
}

impl Output for Vec<Cycle> {
    fn to_rust(&self, _: &mut Far) -> Result<Definition> {
        let (kind, index) = (quote!(::blit13::art::Cycle), quote!(::blit13::colour::Index));
        let value = |&Cycle { first, last, rate }| quote!(#kind::new(#index(#first)..=#index(#last), #rate));
        Ok(Definition::array(&kind, &Vec::from_iter(self.iter().map(value))))
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        let data =
            self.iter().flat_map(|it| [[it.first, it.last], it.rate.to_le_bytes()]).flatten();
        Ok((Record { count: self.len() as u16, ..Record::new(Kind::Cycles) }, data.collect()))
    }

    fn describe(&self) -> String {
        let range = |Cycle { first, last, rate }: &Cycle| {
            format!("{first}..={last} at {:.1}", f64::from(*rate) * 60.0 / 16384.0)
        };
        format!("cycles {} steps a second", Vec::from_iter(self.iter().map(range)).join(", "))
    }
}
