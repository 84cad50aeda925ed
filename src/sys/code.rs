//! Compiled sprites that the processor can trust.

use blit13_formats::{Image, REACH, compiled};

use super::{Block, Far};
use crate::error::Error;

/// The output of [`compiled::compile`], at most `REACH` bytes long.
#[derive(Debug)]
pub struct Code(pub(super) Block);

impl Code {
    /// Compiles an image, or returns `None` if its code would not fit a segment.
    pub(crate) fn compile(image: &Image<Far>, with_columns: bool) -> Result<Option<Self>, Error> {
        let size = compiled::compile(image, with_columns, &mut None::<&mut Block>);
        if size > REACH {
            return Ok(None);
        }
        let mut block = Block::new(size)?;
        compiled::compile(image, with_columns, &mut Some(&mut block));
        Ok(Some(Self(block)))
    }

    pub(crate) fn size(&self) -> u32 {
        self.0.size()
    }

    #[inline(always)]
    pub(crate) fn far(&self) -> Far<'_> {
        self.0.far()
    }
}
