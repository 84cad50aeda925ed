//! Linking what draws sprites whose runs are not in one piece. Few programs have one, and a sprite
//! has no room for a pointer, so whatever can make one puts that in a section of its own.

use crate::raster::{Painter, RARE_SPRITES};

pub fn rare_sprites() -> Painter {
    unsafe extern "Rust" {
        static __rare_sprites: Painter;
    }
    // SAFETY: it is asked for only by such a sprite, so the section is not empty.
    unsafe { __rare_sprites }
}

#[inline(always)]
pub fn link_rare_sprites() {
    #[unsafe(link_section = ".rare_sprites")]
    static PAINTER: Painter = RARE_SPRITES;
    core::hint::black_box(&PAINTER);
}
