//! The pictures and the meanings of Tiled's tiles.

use std::rc::Rc;

use ::tiled::{FillMode, TileRenderSize, Tileset};

use super::{Reader, Settings, objects, properties, rgb};
use crate::error::{Result, refuse};
use crate::level::image::{Flips, Image};
use crate::level::map::{Meaning, Pair, Stamp};

/// A tile as a cell or an object has it.
#[derive(Clone, Copy)]
pub struct TileKey<'a> {
    pub tileset: &'a Tileset,
    pub id: u32,
    pub flips: Flips,
}

/// Where a tile goes, from some point.
#[derive(Clone, Copy)]
pub struct Placing {
    pub corner: (f64, f64),
    pub size: (f64, f64),
    pub degrees: f64,
}

impl Reader<'_> {
    pub(super) fn image(&mut self, image: &::tiled::Image) -> Result<Rc<Image>> {
        self.images.read(self.files, &image.source, image.transparent_colour.map(rgb))
    }

    /// The pixels of a tile, as its tileset has them.
    pub(super) fn tile_image(&mut self, tileset: &Tileset, id: u32) -> Result<Image> {
        if let Some(tile) = tileset.get_tile(id)
            && let (Some(image), Some(area)) = (&tile.image, &tile.image_rect)
        {
            let image = self.image(image)?;
            let side = |given: i32, whole: i32| if given > 0 { given } else { whole };
            return image.part(
                (area.x, area.y),
                (side(area.width, image.size.0), side(area.height, image.size.1)),
            );
        }
        if let Some(image) = &tileset.image {
            let (sheet, (margin, spacing)) =
                (self.image(image)?, (i64::from(tileset.margin), i64::from(tileset.spacing)));
            let (width, height) = (i64::from(tileset.tile_width), i64::from(tileset.tile_height));
            let fit = |pixels: i32, side: i64| {
                ((i64::from(pixels) - margin + spacing) / (side + spacing)).max(0)
            };
            let (columns, id) = (fit(sheet.size.0, width), i64::from(id));
            if id < columns * fit(sheet.size.1, height) {
                let corner = (
                    margin + id % columns * (width + spacing),
                    margin + id / columns * (height + spacing),
                );
                return sheet
                    .part((corner.0 as i32, corner.1 as i32), (width as i32, height as i32));
            }
        }
        refuse!(
            "it uses tile {id} of the tileset `{}`, which has no such tile. Erase it, or put the tile back.",
            tileset.name
        )
    }

    /// A tile's frames, each stretched over a place or fitted into it.
    pub(super) fn stamp(
        &mut self,
        tile: TileKey,
        mut to: Placing,
        settings: &Settings,
    ) -> Result<Stamp> {
        let TileKey { tileset, id, flips } = tile;
        let own = self.tile_image(tileset, id)?.flipped(flips)?.size;
        let mut scale = (to.size.0 / f64::from(own.0), to.size.1 / f64::from(own.1));
        if tileset.fill_mode == FillMode::PreserveAspectFit {
            scale = (scale.0.min(scale.1), scale.0.min(scale.1));
            let size = (f64::from(own.0) * scale.0, f64::from(own.1) * scale.1);
            to.corner = (
                to.corner.0 + (to.size.0 - size.0) / 2.0,
                to.corner.1 + (to.size.1 - size.1) / 2.0,
            );
            to.size = size;
        }
        let corner = (
            to.corner.0 + f64::from(tileset.offset_x) * scale.0,
            to.corner.1 + f64::from(tileset.offset_y) * scale.1,
        );
        let steps =
            tileset.get_tile(id).and_then(|tile| tile.animation.clone()).unwrap_or_default();
        let mut steps =
            Vec::from_iter(steps.iter().map(|step| (step.tile_id, step.duration.max(1))));
        if steps.len() < 2 {
            steps = vec![(steps.first().map_or(id, |step| step.0), 0)];
        }
        let (mut stamp, mut end) =
            (Stamp { at: (0, 0), frames: Vec::new(), opacity: settings.opacity }, 0_u32);
        for (id, millis) in steps {
            let image = self.tile_image(tileset, id)?.flipped(flips)?.tinted(settings.tint);
            let (image, at) = image.placed(corner, to.size, to.degrees)?;
            (stamp.at, end) = (at, end.saturating_add(millis));
            stamp.frames.push((self.images.add(image)?, end));
        }
        Ok(stamp)
    }

    /// A tile of a layer, from the bottom left corner of its cell.
    pub(super) fn in_cell(
        &mut self,
        tile: TileKey,
        cell: Pair,
        settings: &Settings,
    ) -> Result<Stamp> {
        let (width, height) = match tile.tileset.tile_render_size {
            TileRenderSize::Grid => cell,
            TileRenderSize::Tile => {
                self.tile_image(tile.tileset, tile.id)?.flipped(tile.flips)?.size
            }
        };
        let size = (f64::from(width), f64::from(height));
        self.stamp(tile, Placing { corner: (0.0, -size.1), size, degrees: 0.0 }, settings)
    }

    /// The place of a tile's meaning. Its shapes are flipped with it.
    pub(super) fn meaning(&mut self, key: TileKey, cell: Pair) -> Result<usize> {
        let TileKey { tileset, id, flips } = key;
        let tile = tileset.get_tile(id);
        let drawn = tile
            .as_ref()
            .and_then(|tile| tile.collision.as_ref())
            .map_or(&[][..], |it| it.object_data());
        let name = (
            std::ptr::from_ref(tileset).addr(),
            id,
            if drawn.is_empty() { Flips::default() } else { flips },
        );
        if let Some(&place) = self.meaning_places.get(&name) {
            return Ok(place);
        }
        let size = self.tile_image(tileset, id)?.flipped(flips)?.size;
        let corner = (
            tileset.offset_x.clamp(-1 << 20, 1 << 20),
            cell.1 - size.1 + tileset.offset_y.clamp(-1 << 20, 1 << 20),
        );
        let shapes = drawn
            .iter()
            .map(|it| objects::flipped(objects::shape(it, (0.0, 0.0)), flips, size, corner));
        let own_class = tile.as_ref().map(|tile| &tile.user_type).filter(|class| !class.is_empty());
        self.meanings.push(Meaning {
            number: id,
            class: own_class.cloned().unwrap_or_default(),
            properties: properties(
                [&tileset.properties].into_iter().chain(tile.as_ref().map(|it| &it.properties)),
            ),
            shapes: shapes.collect(),
        });
        self.meaning_places.insert(name, self.meanings.len() - 1);
        Ok(self.meanings.len() - 1)
    }
}
