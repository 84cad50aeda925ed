//! A level's data, which is the same in a program and in a pack: a [`Header`], and what its lists
//! lead to. It holds no pixels. Every field is a little-endian dword.
//!
//! A *list* is the offset of a count, which that many items follow, or 0 if it is empty. A *text* is
//! a list of UTF-8 bytes. A *name* is the [`hash`] of one.

pub mod row;

/// The most bytes, which a row's paragraph can then reach.
pub const MAX_BYTES: u32 = 512 << 10;
/// A number that stands for no picture, or no colour.
pub const NONE: u32 = u32::MAX;
/// The name in a pack of the pixels that its levels share.
pub const SHARED_ART: &str = "LEVEL_ART";

/// The 32-bit FNV-1a of some text.
pub const fn hash(text: &str) -> u32 {
    let (mut hash, mut at) = (0x811C_9DC5_u32, 0);
    while at < text.len() {
        hash = (hash ^ text.as_bytes()[at] as u32).wrapping_mul(0x0100_0193);
        at += 1;
    }
    hash
}

macro_rules! records {
    ($($(#[$note:meta])* $name:ident { $($(#[$about:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$note])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[repr(C)]
        pub struct $name { $($(#[$about])* pub $field: $type,)* }
    )*};
}

records! {
    /// The start.
    Header {
        /// The width and height in pixels.
        size: [u32; 2],
        /// Where the view's centre is when parallax moves nothing.
        parallax_origin: [i32; 2],
        /// An index, or [`NONE`].
        background: u32,
        /// A name.
        class: u32,
        /// A list of [`Tileset`]s.
        tilesets: u32,
        /// A list of [`Layer`]s, from the back.
        layers: u32,
        /// A list of [`Object`]s, layer by layer.
        objects: u32,
        /// A list of dwords: the numbers of the shared pictures that it uses.
        pictures: u32,
        /// A list of [`Property`]s.
        properties: u32,
    }

    /// The tiles of one size.
    Tileset {
        /// The number of the shared sheet that has their pixels.
        sheet: u32,
        /// A list of dwords: the numbers of the pictures that it uses there.
        pictures: u32,
        /// A list of [`Tile`]s.
        tiles: u32,
        /// A list of [`Animation`]s.
        animations: u32,
    }

    /// What a cell can hold.
    Tile {
        /// Its number in the sheet, or [`NONE`].
        picture: u32,
        /// Its number in the editor's tileset, or its value in an IntGrid.
        number: u32,
        /// A name.
        class: u32,
        /// A list of [`Property`]s.
        properties: u32,
        /// A list of [`Object`]s: its collision shapes.
        shapes: u32,
    }

    /// A tile whose picture changes.
    Animation {
        /// Its place in its tileset.
        tile: u32,
        /// A list of [`Step`]s.
        steps: u32,
    }

    /// A frame of an animation.
    Step {
        /// The number of its picture.
        picture: u32,
        /// The milliseconds from the animation's start to this frame's end.
        end: u32,
    }

    /// Tiles, a picture or objects.
    Layer {
        /// A name.
        name: u32,
        /// A name.
        class: u32,
        /// One of the kinds in [`layer`], and any of its flags.
        flags: u32,
        /// Where its corner is in the level.
        offset: [i32; 2],
        /// How far it moves as the camera moves by a pixel, in 65536ths.
        parallax: [i32; 2],
        /// The number of its tileset, its picture or its first object.
        source: u32,
        /// Its columns, or how many objects it has.
        count: u32,
        /// A list of words: the paragraph of each [`row`], or 0 if that is empty.
        rows: u32,
        /// A list of [`Property`]s.
        properties: u32,
    }

    /// Something that has been put in a level.
    Object {
        /// Its number in the editor.
        id: u32,
        /// A name.
        class: u32,
        /// The name of its layer.
        layer: u32,
        /// A text.
        name: u32,
        /// One of the [`shape`]s, and perhaps [`shape::HIDDEN`].
        shape: u32,
        /// Its place, as the editor shows it.
        at: [i32; 2],
        /// Its left, top, right and bottom, before it is turned.
        bounds: [i32; 4],
        /// How far it is turned clockwise about its place, at 65,536 to a turn.
        angle: u32,
        /// A list of pairs of signed dwords: its vertices, from its place.
        points: u32,
        /// A list of [`Step`]s: its picture.
        steps: u32,
        /// Where the picture's corner is, from its place.
        picture_at: [i32; 2],
        /// A list of [`Property`]s.
        properties: u32,
    }

    /// In a pack's [`SHARED_ART`]: a sheet of tiles, or a picture.
    Shelf {
        /// The width of each frame.
        width: u32,
        /// The height of each frame.
        height: u32,
        /// The frames, of which a picture has one.
        count: u32,
        /// The most bytes of code for a sheet; or 1 if a picture has holes.
        detail: u32,
        /// Where the frames are in the record's data. Index 0 is transparent.
        at: u32,
    }

    /// A named value. The items of an array follow each other, under one name.
    Property {
        /// A name.
        name: u32,
        /// One of the kinds of [`value`].
        kind: u32,
        /// Its bits.
        value: u32,
    }
}

/// What [`Layer::flags`] holds.
pub mod layer {
    /// The bits of its kind.
    pub const KIND: u32 = 3;
    /// A grid of tiles.
    pub const TILES: u32 = 0;
    /// One picture.
    pub const PICTURE: u32 = 1;
    /// Objects, of which some have pictures.
    pub const SCENERY: u32 = 2;
    /// Nothing to draw: objects with no pictures, or only properties.
    pub const DATA: u32 = 3;
    /// It is not drawn.
    pub const HIDDEN: u32 = 4;
    /// It repeats to the left and the right.
    pub const REPEATS_ACROSS: u32 = 8;
    /// It repeats upwards and downwards.
    pub const REPEATS_DOWN: u32 = 16;
    /// Some of its tiles are opaque.
    pub const HAS_OPAQUE: u32 = 32;
}

/// What [`Object::shape`] holds.
pub mod shape {
    /// It fills its bounds.
    pub const RECTANGLE: u32 = 0;
    /// It has no size.
    pub const POINT: u32 = 1;
    /// It touches each side of its bounds.
    pub const ELLIPSE: u32 = 2;
    /// Its points are joined in a ring.
    pub const POLYGON: u32 = 3;
    /// Its points are joined in a line.
    pub const POLYLINE: u32 = 4;
    /// It has the property `text`.
    pub const TEXT: u32 = 5;
    /// A rectangle with round ends.
    pub const CAPSULE: u32 = 6;
    /// The flag of one whose picture is not drawn.
    pub const HIDDEN: u32 = 0x100;
}

/// What [`Property::kind`] holds.
pub mod value {
    /// 0 or 1.
    pub const BOOL: u32 = 0;
    /// A signed number.
    pub const INT: u32 = 1;
    /// A signed number of 65536ths.
    pub const NUMBER: u32 = 2;
    /// A text.
    pub const TEXT: u32 = 3;
    /// Bytes for red, green, blue and alpha.
    pub const COLOUR: u32 = 4;
    /// An object's id.
    pub const OBJECT: u32 = 5;
    /// Signed words for x and y.
    pub const POINT: u32 = 6;
}
