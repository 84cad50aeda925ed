//! The loops, and the types that they trust.
//!
//! On DOS the loops check nothing, so they are private. What this module exports takes any position
//! and any size, and clips it to a [`Canvas`], whose window always lies within its memory. On the
//! host each loop has a twin that checks every access against the same 16-bit limits.

#![allow(unsafe_code)]

mod band;
mod canvas;
mod cells;
mod dirty_cells;
#[cfg(target_os = "none")]
mod dos;
mod draws;
mod effects;
mod gradient;
#[cfg(not(target_os = "none"))]
mod host;
mod patch;
mod pen;
mod perspective;
mod picture;
mod planar;
mod plane;
mod row;
mod shade;
mod source;
mod spans;
mod store;
mod stretch;
pub mod sweep;
mod texels;
mod tiles;

#[cfg(target_os = "none")]
use dos as loops;
#[cfg(not(target_os = "none"))]
use host as loops;

/// Links what draws sprites whose runs are not in one piece. `include_art!` calls it if it makes one.
#[doc(hidden)]
#[macro_export]
macro_rules! link_rare_sprites {
    () => {
        #[cfg(target_os = "none")]
        const _: () = {
            #[used]
            #[unsafe(link_section = ".rare_sprites.built_in")]
            static PAINTER: $crate::Painter = $crate::RARE_SPRITES;
        };
    };
}

pub use band::Band;
pub use canvas::Canvas;
pub use cells::Cells;
pub use dirty_cells::DirtyCells;
pub use effects::Ink;
pub use gradient::{Gradient, Triangle};
pub use loops::spans::scale;
pub use loops::{Loop, blend, pixels_meet, rare_sprites, runs_meet, split_line, sprite};
pub use patch::{Patch, Rows};
pub use pen::Pen;
pub use perspective::Perspective;
pub use picture::{Picture, Piece};
pub use planar::{Latches, Page};
pub use plane::{PlanarPicture, Plane};
pub use row::Row;
pub use source::Source;
pub use store::Store;
pub use stretch::{Part, Scale, Stretch};
pub use texels::{Texels, Walk};
pub use tiles::{SheetMaker, TilePlanes, TileSheet, Tiles};
