//! Translucent, additive and shadow sprites in mode 13h, through tables made from the palette.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::entry!(translucency);

const ORANGE: Index = Index(42);
/// Where two of the palette's ramps start.
const GREYS: i16 = 16;
const HUES: i16 = 104;

fn translucency(pc: &mut Pc) -> Result<(), Error> {
    let palette = &Palette::VGA;
    let tables = [
        ("translucent", MixTable::new(palette, Mix::Translucent(16))?),
        ("additive", MixTable::new(palette, Mix::Additive)?),
        ("shadow", MixTable::new(palette, Mix::Shadow(16))?),
    ];
    let disc = Bitmap::from_fn(Size::new(64, 64), |at| {
        let Point { x, y } = at * 2 - Point::new(63, 63);
        if x * x + y * y < 64 * 64 { ORANGE } else { Index::KEY }
    })?;

    let mut screen = pc.video.mode13h(palette)?;
    let mut turn = Angle(0);
    while pc.keyboard.poll().is_none() {
        turn += Angle::degrees(1);
        let mut frame = screen.frame();
        for stripe in 0..25 {
            let colour = if stripe % 2 == 0 { GREYS + stripe / 2 } else { HUES + stripe };
            frame.fill(Rect::new(0, stripe * 8, 320, stripe * 8 + 8), Index(colour as u8));
        }
        let mut at = Point::new(24, 68 + (turn.sin() * 60).round());
        for (name, table) in &tables {
            frame.draw(&disc.mixed(table), at);
            let label = Point::new(at.x + 32 - name.len() as i16 * 4, 184);
            frame.text(&Font::portable(), label, Index(15), name);
            at.x += 104;
        }
        frame.present();
    }
    Ok(())
}
