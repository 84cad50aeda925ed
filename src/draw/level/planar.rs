//! A level's tiles in the form for Mode X.

use alloc::boxed::Box;

use blit13_formats::level as stored;

use super::{Data, Level};
use crate::error::Error;

impl Level {
    /// Makes its tiles quick to [`draw`](Self::draw) in [Mode X](crate::pc::mode_x), if their width is a
    /// multiple of 4. That takes about as much memory as they do already. A scrolling screen has no need of it.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn make_planar(&mut self) -> Result<(), Error> {
        let data = Data::new(&self.data);
        let mut stored = data.list::<stored::Tileset>(self.header.tilesets);
        for tiles in &mut self.tilesets {
            let kinds = data.list::<stored::Tile>(stored.next().map_or(0, |it| it.tiles));
            if tiles.size().width % 4 == 0 && tiles.planes.is_none() {
                let planes = [tiles.plane(0)?, tiles.plane(1)?, tiles.plane(2)?, tiles.plane(3)?];
                tiles.planes = Some(Box::new(planes));
                // A level that was made as the program runs has a tile for each picture.
                (0..tiles.count())
                    .for_each(|it| tiles.show(it, kinds.get(it).map_or(it, |kind| kind.picture)));
            }
        }
        self.animate();
        Ok(())
    }
}
