//! One draw of each kind at a size, for the topics that try them all and have no baselines.

use blit13::blend::Blend;
use blit13::level::{TileId, Tileset};
use blit13::prelude::*;
use blit13::texture::Mapping;

use super::levels::GROUND;
use super::shapes::WORDS;
use crate::depth::Depth;
use crate::samples::Blob;
use crate::stage::Stage;
use crate::sweep::{SIZES, Subject};

pub static MAP: ColourMap = ColourMap::IDENTITY.moving(16..200, 40);

/// Takes the name of a draw, the size that it covers, and what makes it at a point.
type Add<'a, P> =
    &'a mut dyn FnMut(&str, Size, &mut dyn FnMut(&mut Surface<P>, Point)) -> Result<(), Error>;

/// Hands over some of the draws, for a picture or for its size.
pub type Draws<P> = fn(&mut Random, &Bitmap<P>, Add<P>) -> Result<(), Error>;

/// Adds the usual rows of some draws, at each size.
pub fn sweep<P: Depth>(stage: &mut Stage, draws: Draws<P>) -> Result<(), Error> {
    SIZES.into_iter().try_for_each(|size @ Size { width, height }| {
        let random = &mut Random::new(stage.bench.random.bits());
        let picture = &picture(random, size)?;
        draws(random, picture, &mut |call, bounds, draw| {
            let name = format_args!("{call}{}/{width}x{height}", P::SUFFIX);
            Subject::new(name, bounds).sweep(stage, &mut |surface, at, _| draw(surface, at), None)
        })
    })
}

/// A ragged picture. Inlined, its blob would stay on the stack while the rows are timed.
#[inline(never)]
pub fn picture<P: Pixel>(random: &mut Random, size: Size) -> Result<Bitmap<P>, Error> {
    Blob::new(random, size).bitmap(random)
}

/// Adds a shape, with the corner of its bounds at the point.
fn shape<P: Pixel>(add: Add<P>, name: &str, shape: &impl Draw<P>) -> Result<(), Error> {
    let bounds = shape.bounds(Point::ZERO);
    add(name, bounds.size(), &mut |surface, at| surface.draw(shape, at - bounds.corner()))
}

/// The triangle that spans a size.
fn triangle(size: Size) -> [Point; 3] {
    let (right, bottom) = (size.width as i16, size.height as i16);
    [Point::new(right / 3, 0), Point::new(right, bottom / 2), Point::new(0, bottom)]
}

/// What both depths have, and other topics hold to the textbook.
pub fn plain<P: Depth>(_: &mut Random, picture: &Bitmap<P>, add: Add<P>) -> Result<(), Error> {
    let (size, runs) = (picture.size(), Rle::new(picture)?);
    shape(add, "opaque", picture)?;
    shape(add, "keyed", &picture.keyed())?;
    shape(add, "rle", &runs)?;
    add("fill", size, &mut |surface, at| surface.fill(Rect::at(at, size), P::COLOUR))?;
    add("outline", size, &mut |surface, at| surface.outline(Rect::at(at, size), P::COLOUR))?;
    let end = Point::new(size.width as i16 - 1, size.height as i16 - 1);
    add("line", size, &mut |surface, at| surface.line(at, at + end, P::COLOUR))?;
    shape(add, "polygon", &Polygon::new(&triangle(size), P::COLOUR)?)?;
    let (font, words) = (Font::portable(), &WORDS[..usize::from(size.width / 8)]);
    shape(add, "text", &font.text(words, P::COLOUR))?;
    let tiles = [picture.part(Rect::new(0, 0, 8, 8))];
    let (columns, rows) = (size.width / 8, size.height / 8);
    let cells = &[0; 128][..usize::from(columns * rows)];
    shape(add, "map", &TileMap::new(&tiles, Size::new(8, 8), columns, cells)?)?;
    let mut backdrop = Backdrop::for_sprites(1, size)?;
    add("wipe+draw", size, &mut |surface, at| {
        backdrop.wipe_all(surface);
        _ = backdrop.draw(surface, &runs, at);
    })
}

/// What else both depths have.
pub fn computed<P: Depth>(_: &mut Random, picture: &Bitmap<P>, add: Add<P>) -> Result<(), Error> {
    let size = picture.size();
    add("paint-pixels", size, &mut |surface, at| {
        surface.paint_pixels(Rect::at(at, size), |at| P::from_bits((at.x ^ at.y) as u16));
    })?;
    add("change-spans", size, &mut |surface, at| {
        surface.change_spans(Rect::at(at, size), |_, span| span.reverse());
    })?;
    add("grab", size, &mut |surface, at| drop(surface.grab(Rect::at(at, size))))?;
    let font = Font::portable().in_colour(P::COLOUR);
    let paragraph = Paragraph::new(&font, WORDS).within(size).aligned(Align::Centre);
    add("boxed-paragraph", size, &mut |surface, at| surface.draw(&paragraph, at))
}

/// The blends.
pub fn blends(_: &mut Random, picture: &Bitmap<Rgb565>, add: Add<Rgb565>) -> Result<(), Error> {
    shape(add, "add", &picture.blended(Blend::Add))?;
    shape(add, "alpha+key", &picture.blended(Blend::Alpha(super::blend::ALPHA)).keyed())
}

/// What only 8 bits have, and other topics hold to the textbook.
pub fn sprites(_: &mut Random, picture: &Bitmap, add: Add<Index>) -> Result<(), Error> {
    let size = picture.size();
    let colour = |at| picture.pixel(at).filter(|&pixel| pixel != Index::KEY);
    shape(add, "sprite", &Sprite::new(picture)?)?;
    shape(add, "masked", &Masked::from_fn(size, colour)?)?;
    let banked = Masked16::from_fn(size, |at| colour(at).map(|Index(index)| index))?;
    shape(add, "masked16", &banked.in_bank(5))?;
    shape(add, "shadow", &picture.mixed(&MixTable::new(&Palette::VGA, Mix::Shadow(11))?))
}

/// Pictures that are mirrored, recoloured, scaled or rotated.
pub fn styles(random: &mut Random, picture: &Bitmap, add: Add<Index>) -> Result<(), Error> {
    let (sprite, rotatable) = (Sprite::new(picture)?, Rotatable::new(picture)?);
    let (angle, zoom) = (Angle(random.bits() as u16), Fixed::ratio(5, 4));
    shape(add, "mirrored-sprite", &sprite.mirrored(Flip::Horizontal))?;
    shape(add, "upside-down", &sprite.mirrored(Flip::Vertical))?;
    shape(add, "mirrored-bitmap", &picture.mirrored(Flip::Horizontal))?;
    shape(add, "flat", &sprite.in_colour(Index(15)))?;
    shape(add, "through-map", &sprite.through(&MAP))?;
    shape(add, "scaled", &sprite.zoomed(zoom))?;
    shape(add, "scaled-bitmap", &picture.zoomed(zoom))?;
    shape(add, "rotated", &rotatable.rotated(angle, zoom))?;
    shape(add, "rotated-sprite", &sprite.rotated(angle, zoom))
}

/// Textures and shaded polygons.
pub fn textures(random: &mut Random, picture: &Bitmap, add: Add<Index>) -> Result<(), Error> {
    let size = picture.size();
    let texture = &Texture::from_fn(Size::new(64, 64), |_| Index(random.bits() as u8))?;
    let mapping = Mapping::turned(Angle(random.bits() as u16), Fixed::ratio(4, 3), Point::ZERO);
    shape(add, "mapped", &texture.mapped(size, mapping))?;
    let table = &FarArray::from_fn(size.area() as usize, |_| random.bits() as u16)?;
    shape(add, "table", &texture.looked_up(table, size.width, 7))?;
    add("wall", size, &mut |surface, at| {
        for x in 0..size.width as i16 {
            surface.draw(&texture.column(x.into(), size.height), at + Point::new(x, 0));
        }
    })?;
    let textured = &triangle(size).map(|at| (at, Point::new(at.x + at.y / 2, at.y - at.x / 2)));
    shape(add, "textured", &TexturedPolygon::new(textured, texture)?)?;
    shape(add, "textured-repeated", &TexturedPolygon::new(textured, &texture.repeated()?)?)?;
    shape(
        add,
        "gouraud",
        &GouraudPolygon::new(&triangle(size).map(|at| (at, Index(at.x as u8))))?,
    )?;
    add("plot", size, &mut |surface, at| {
        surface.plot(&triangle(size).map(|dot| (dot + at, Index(15))))
    })
}

/// A level of keyed tiles that has about a size.
pub fn level(_: &mut Random, picture: &Bitmap, add: Add<Index>) -> Result<(), Error> {
    let (columns, rows) = (picture.size().width / 8, picture.size().height / 8);
    let size = Size::new(columns * 8, rows * 8);
    let mut level = Level::new(
        Tileset::new(picture.part(Rect::new(0, 0, 8, 8)), Size::new(8, 8))?,
        columns,
        rows,
    )?;
    level.add_tiles(GROUND)?;
    level
        .fill_cells(GROUND, Rect::at(Point::ZERO, Size::new(columns, rows)), |_| Some(TileId(0)))?;
    add("small-level", size, &mut |surface, at| level.draw(surface, -at))
}

/// A solid that is about as high as the picture.
pub fn solid(random: &mut Random, picture: &Bitmap, add: Add<Index>) -> Result<(), Error> {
    let side = picture.size().height;
    let (object, middle) = (super::solid::gem(random, side), Point::new(1, 1) * (side as i16 / 2));
    add("solid", Size::new(side, side), &mut |surface, at| {
        surface.solid(&object, &Camera { centre: at + middle, ..Camera::MODE_13H });
    })
}
