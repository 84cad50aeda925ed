//! A layer, and where it lies.

use core::ops::Range;

use super::cells::Cells;
use super::changes::Changes;
use super::{Level, Name, Properties};
use crate::geometry::{Point, Size};
use crate::math::Fixed;

/// One layer of a [`Level`], with the settings of the groups that it was in.
#[derive(Debug)]
pub struct Layer {
    /// Whether it is drawn. A hidden layer can still be read, changed and collided with.
    pub is_visible: bool,
    /// Where its corner is in the level.
    pub offset: Point,
    /// How far it moves as the camera moves by a pixel, across and down. It affects only drawing.
    pub parallax: (Fixed, Fixed),
    /// Whether its tiles or its picture are drawn again and again, across and down.
    pub repeats: (bool, bool),
    pub(super) name: Name,
    pub(super) class: Name,
    pub(super) properties: u32,
    pub(super) content: Content,
}

#[derive(Debug)]
pub enum Content {
    Tiles(Cells),
    /// The number of a picture in the gallery.
    Picture(u32),
    /// Objects, of which some have pictures.
    Scenery(Range<u32>),
    Nothing,
}

impl Layer {
    /// What it is called.
    pub fn name(&self) -> Name {
        self.name
    }

    /// Its class.
    pub fn class(&self) -> Name {
        self.class
    }

    /// Its columns and rows, if it is a layer of tiles.
    pub fn cells(&self) -> Option<Size> {
        if let Content::Tiles(cells) = &self.content { Some(cells.size.size()) } else { None }
    }
}

impl Level {
    /// Its layers, from the back.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The same, to change their settings.
    pub fn layers_mut(&mut self) -> &mut [Layer] {
        self.changes = Changes::new();
        &mut self.layers
    }

    /// The hindmost layer that has a name.
    pub fn layer(&self, name: Name) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// That layer, to hide it or to move it.
    pub fn layer_mut(&mut self, name: Name) -> Option<&mut Layer> {
        self.layers_mut().iter_mut().find(|layer| layer.name == name)
    }

    /// The properties of a layer, and of the groups that it was in.
    pub fn layer_properties(&self, name: Name) -> Properties<'_> {
        Properties::new(self.data(), self.layer(name).map_or(0, |layer| layer.properties))
    }
}
