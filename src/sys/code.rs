//! Compiled sprites that the processor can trust.

use blit13_formats::scan::Scan;
use blit13_formats::{Image, REACH, compiled};

use super::{Block, Far};
use crate::error::Error;

/// The output of [`compiled::compile`], at most `REACH` bytes long.
#[derive(Debug)]
pub struct Code(pub(super) Block);

impl Code {
    /// Compiles an image, or returns `None` if its code would not fit a segment.
    pub(crate) fn compile(image: &Image<Far>, with_columns: bool) -> Result<Option<Self>, Error> {
        let scan = &mut Scan::new(image);
        let sizes = compiled::sizes(scan);
        let size = if with_columns { sizes.with_columns } else { sizes.rows };
        if size > REACH {
            return Ok(None);
        }
        let mut block = Block::new(size)?;
        let written = compiled::write(scan, with_columns, &mut block);
        debug_assert_eq!(written, size);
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
