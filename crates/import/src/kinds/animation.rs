//! Writing an animation.

use blit13_formats::pack::{Kind, Record};
use quote::quote;

use super::{Output, counted};
use crate::animation::Animation;
use crate::error::Result;
use crate::rust::{Definition, Far};

impl Output for Animation {
    fn to_rust(&self, _: &mut Far) -> Result<Definition> {
        let steps = self.steps.iter().map(|(frame, millis)| quote!((#frame, #millis)));
        let repeats = self.repeats;
        Ok(Definition::call(quote!(art::Animation), quote!(new(&[#(#steps),*], #repeats))))
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        let steps = self.steps.iter().flat_map(|&(frame, millis)| [frame, millis]);
        let words = [self.repeats.into()].into_iter().chain(steps);
        let record = Record { count: self.steps.len() as u16, ..Record::new(Kind::Animation) };
        Ok((record, words.flat_map(u16::to_le_bytes).collect()))
    }

    fn describe(&self) -> String {
        let millis: u64 = self.steps.iter().map(|&(_, millis)| u64::from(millis)).sum();
        format!("an animation of {} in {millis} ms", counted(self.steps.len(), "step"))
    }
}
