//! Loading sounds and music. Their players check whatever they read.

use blit13_formats::pack::Kind;

use super::{Load, Pack};
use crate::error::Error;
use crate::pc::sound::{Module, Music, Sound};
use crate::sys::ReadOnly;

impl Pack<'_> {
    fn rest_of_record(&mut self) -> Result<ReadOnly, Error> {
        self.block(self.in_record).map(ReadOnly::owning)
    }
}

impl Load for Sound {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Sound)?;
        let rate = u16::from_le_bytes(pack.bytes()?);
        Ok(Self::new(pack.rest_of_record()?, rate))
    }
}

impl Load for Module {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Module)?;
        pack.rest_of_record().map(Self::new)
    }
}

impl Load for Music {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Music)?;
        let loop_command = u32::from_le_bytes(pack.bytes()?);
        Ok(Self::of_commands(pack.rest_of_record()?, loop_command))
    }
}
