//! The options, which the macro, a list file and `cargo dos convert` all take as text.

mod value;

use std::ops::Range;
use std::path::PathBuf;

use crate::colour::Rgb;
use crate::error::{Result, refuse};
use crate::textures::{MAX_SIDE, nearest_side};
use value::{choice, flag, indices, number, pair, range, unless_none};
pub(crate) use value::{colour as parse_colour, number as parse_number};

/// The type that a picture becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// `Sprite`
    #[default]
    Sprite,
    /// `Bitmap`
    Bitmap,
    /// `Rle`
    Rle,
    /// `Masked`
    Masked,
    /// `Masked16`
    Masked16,
    /// `Bitmap<Rgb565>`
    Bitmap565,
    /// `Rle<Rgb565>`
    Rle565,
    /// `SheetFont`
    Font,
    /// `Texture`
    Texture,
}

impl Form {
    /// Each form, by the name that the `form` option takes.
    const ALL: [(&str, Self); 9] = [
        ("sprite", Self::Sprite),
        ("bitmap", Self::Bitmap),
        ("rle", Self::Rle),
        ("masked", Self::Masked),
        ("masked16", Self::Masked16),
        ("bitmap565", Self::Bitmap565),
        ("rle565", Self::Rle565),
        ("font", Self::Font),
        ("texture", Self::Texture),
    ];

    /// Whether its pixels are RGB565 colours, and not indices.
    pub(crate) fn is_hi_colour(self) -> bool {
        matches!(self, Self::Bitmap565 | Self::Rle565)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dither {
    #[default]
    None,
    Ordered,
    Diffuse,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Transparent {
    Colour(Rgb),
    Index(u8),
}

#[derive(Clone, Debug)]
pub(crate) enum HotSpot {
    At(i16, i16),
    Centre,
    /// None, even if the file has a pivot.
    Off,
    /// With the name of its slice.
    Pivot(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Textures {
    #[default]
    Exact,
    Mean,
    Ignore,
}

/// The options of a set or of an item. An item starts with those of its set.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) palette: Option<PathBuf>,
    pub(crate) reserve: Vec<Range<usize>>,
    pub(crate) cycle: Vec<Range<usize>>,
    pub(crate) packs: Vec<PathBuf>,
    pub(crate) total_budget: Option<u32>,
    pub(crate) form: Form,
    pub(crate) budget: Option<u32>,
    pub(crate) hot_spot: Option<HotSpot>,
    /// Whether it is mirrored left to right, and top to bottom.
    pub(crate) flip: (bool, bool),
    pub(crate) grid: Option<(usize, usize)>,
    pub(crate) margin: usize,
    pub(crate) spacing: usize,
    pub(crate) frames: Option<Range<usize>>,
    pub(crate) frame: Option<usize>,
    pub(crate) slice: Option<String>,
    pub(crate) stem: Option<String>,
    pub(crate) duration: Option<u16>,
    pub(crate) transparent: Option<Transparent>,
    pub(crate) dither: Dither,
    pub(crate) remap: bool,
    pub(crate) characters: Option<String>,
    pub(crate) gap: Option<usize>,
    pub(crate) shades: Option<usize>,
    pub(crate) at: Option<u8>,
    pub(crate) size: Option<u16>,
    pub(crate) tile_code: Option<u32>,
    pub(crate) rate: Option<u16>,
    pub(crate) textures: Textures,
    pub(crate) texture_size: Option<usize>,
    pub(crate) lights: Option<usize>,
}

/// What an option applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The whole set.
    Set,
    /// An image file.
    Picture,
    /// A named colour.
    Colour,
    /// A ramp of shades.
    Ramp,
    /// A map from Tiled, or a project from LDtk.
    Level,
    /// A model file.
    Model,
    /// A WAV file.
    Sound,
    /// A module, or music for the AdLib.
    Music,
    /// A table of mixed colours.
    Table,
}

/// An option.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// Its name, in snake case.
    pub name: &'static str,
    /// A value that it could have.
    pub example: &'static str,
    /// What it does.
    pub help: &'static str,
    subjects: &'static [Subject],
    apply: fn(&mut Options, &str) -> Result<()>,
}

macro_rules! settings {
    ($(#[doc = $help:literal] $name:ident: $example:literal for $($subject:ident)|+ => $parse:expr;)*) => {
        &[$(Setting {
            name: stringify!($name),
            example: $example,
            help: $help.trim_ascii(),
            subjects: &[$(Subject::$subject),+],
            apply: |options, text| {
                let parse: fn(&str) -> Result<_> = $parse;
                parse(text).map(|value| options.$name = value)
            },
        }),*]
    };
}

/// Every option.
pub const SETTINGS: &[Setting] = settings! {
    /// Fixes the palette, from a .gpl, .pal, .hex, .txt or .act, an image, or the .rs with a program's art
    palette: "game.gpl" for Set => |text| Ok(Some(text.into()));
    /// Indices that no art may use
    reserve: "240..256" for Set => indices;
    /// Indices that only the pixels which have them in an indexed file may use
    cycle: "32..40" for Set => indices;
    /// Lists or files that are for packs, and whose colours the palette should have too
    packs: "level1.art" for Set => |text| Ok(text.split_terminator(',').map(Into::into).collect());
    /// The most bytes for the whole set
    total_budget: "200KiB" for Set => |text| value::bytes(text).map(Some);
    /// sprite, bitmap, rle, masked, masked16, bitmap565, rle565, font or texture
    form: "rle" for Picture => |text| choice(text, &Form::ALL);
    /// The most bytes for each frame of a sprite
    budget: "2000" for Picture => |text| number(text, 1..=u32::MAX).map(Some);
    /// The pixel of a sprite that lands where it is drawn, centre, or a slice that has a pivot
    hot_spot: "8,15" for Picture => |text| Ok(Some(match text {
        "none" => HotSpot::Off,
        "centre" | "center" => HotSpot::Centre,
        _ if text.starts_with(char::is_alphabetic) => HotSpot::Pivot(text.into()),
        _ => pair(text, -4096..=4096).map(|(x, y)| HotSpot::At(x, y))?,
    }));
    /// Mirrors each frame: horizontal, vertical or both
    flip: "horizontal" for Picture => |text| choice(text, &[
        ("horizontal", (true, false)),
        ("vertical", (false, true)),
        ("both", (true, true)),
        ("none", (false, false)),
    ]);
    /// Cuts a sheet into frames of this size, along its rows
    grid: "16x16" for Picture => |text| unless_none(text, |text| pair(text, 1..=4096));
    /// The pixels around a grid
    margin: "1" for Picture => |text| number(text, 0..=4096);
    /// The pixels between the cells of a grid
    spacing: "1" for Picture => |text| number(text, 0..=4096);
    /// Keeps only these frames, counted from 0
    frames: "0..4" for Picture => |text| range(text, usize::from(u16::MAX)).map(Some);
    /// Keeps only this frame, as a single picture
    frame: "0" for Picture => |text| number(text, 0..=usize::from(u16::MAX)).map(Some);
    /// Keeps only this slice of an Aseprite file
    slice: "door" for Picture => |text| Ok(Some(text.into()));
    /// Keeps only the frames of an atlas that have this stem
    stem: "player-run" for Picture => |text| Ok(Some(text.into()));
    /// The milliseconds of every frame
    duration: "100" for Picture => |text| number(text, 1..=u16::MAX).map(Some);
    /// A colour, or an index of the file, that is transparent
    transparent: "#ff00ff" for Picture => |text| unless_none(text, |text| match text.len() {
        ..=3 if !text.starts_with('#') => number(text, 0..=255).map(Transparent::Index),
        _ => value::colour(text).map(Transparent::Colour),
    });
    /// Hides missing colours: diffuse, ordered or none
    dither: "diffuse" for Picture | Level => |text| choice(text, &[
        ("diffuse", Dither::Diffuse),
        ("ordered", Dither::Ordered),
        ("none", Dither::None),
    ]);
    /// Lets an indexed file give up its indices
    remap: "true" for Picture | Level => flag;
    /// The characters in a font's cells, if they are not code page 437 in order
    characters: "0123456789" for Picture => |text| Ok(Some(text.into()));
    /// Makes a font proportional, with this many pixels between glyphs
    gap: "1" for Picture => |text| number(text, 0..=32).map(Some);
    /// The number of shades in a ramp, or for each material of a model
    shades: "16" for Ramp | Model => |text| number(text, 2..=255).map(Some);
    /// The length of a model's longest side
    size: "100" for Model => |text| number(text, 1..=8000).map(Some);
    /// What a face shows of its texture: exact, mean or ignore
    textures: "mean" for Model => |text| choice(text, &[
        ("exact", Textures::Exact),
        ("mean", Textures::Mean),
        ("ignore", Textures::Ignore),
    ]);
    /// The longest side of a model's textures. Larger ones are shrunk
    texture_size: "64" for Model => |text| match number(text, 1..=MAX_SIDE)? {
        side if side.is_power_of_two() => Ok(Some(side)),
        side => refuse!("{side} is not a power of two. Use {}.", nearest_side(side)),
    };
    /// The copies of each of a model's textures, from dim to fully lit
    lights: "4" for Model => |text| number(text, 1..=32).map(Some);
    /// The samples in each second of a sound, and of a module's preview
    rate: "22050" for Sound => |text| number(text, 4000..=48_000).map(Some);
    /// The most bytes of code for the tiles of levels, which go to the most used
    tile_code: "65536" for Set => |text| number(text, 0..=u32::MAX).map(Some);
    /// The index at which a colour or a ramp goes. No other art then uses it
    at: "240" for Colour | Ramp => |text| number(text, 0..=255).map(Some);
};

impl Setting {
    /// Whether it can be given to something. A set takes the options of files and ramps too, as
    /// defaults for its items.
    pub fn suits(&self, subject: Subject) -> bool {
        let is_default = subject == Subject::Set && !self.subjects.contains(&Subject::Colour);
        is_default || self.subjects.contains(&subject)
    }
}

impl Options {
    /// The samples in each second of a sound.
    pub fn rate(&self) -> u16 {
        self.rate.unwrap_or(blit13_formats::sound::USUAL_RATE)
    }

    /// Sets an option of an item or of a set.
    pub fn set(&mut self, subject: Subject, name: &str, value: &str) -> Result<()> {
        let allowed = SETTINGS.iter().filter(|setting| setting.suits(subject));
        let Some(setting) = allowed.clone().find(|setting| setting.name == name) else {
            let names: Vec<_> = allowed.map(|setting| setting.name).collect();
            if names.is_empty() {
                refuse!("this item takes no options. Remove `{name}`.");
            }
            refuse!("`{name}` is not an option here. Use one of: {}.", names.join(", "));
        };
        (setting.apply)(self, value).map_err(|error| error.about(format_args!("`{name}`")))
    }
}
