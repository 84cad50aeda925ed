//! The RGB565 ops.

use blit13::prelude::*;

use crate::Player;
use crate::job::Op;

pub fn draw(player: &mut Player, surface: &mut Surface<Rgb565>) -> Result<(), Error> {
    let bitmap = player.bitmap::<Rgb565>()?;
    let blend = if let Op::Add = player.job.op { Blend::Add } else { Blend::Average };
    player.draw_each(surface, &bitmap.blended(blend))
}
