//! A picture of art as a program draws it: loaded from a pack, on the simulated PC.

use anyhow::{Context, Result};
use blit13::art::SheetFont;
use blit13::prelude::*;
use blit13::simulator::Simulator;
use blit13::solid::View;
use blit13_import::{Art, Asset, Content, Form, Model, Pictures};
use image::{Rgba, RgbaImage};

const PACK: &str = "PREVIEW.PAK";
pub(super) const NAME: &str = "FIRST";
const SCREEN: Size = Size::new(320, 200);
const SWATCH: u32 = 8;
const SPECIMEN: &str = "ABCDEFGHIJKLM\nNOPQRSTUVWXYZ\nabcdefghijklm\nnopqrstuvwxyz\n0123456789.,!?";

/// The first asset that can be shown, or failing that the palette.
pub fn draw(art: &Art) -> Result<RgbaImage> {
    let swatches = |x, y| opaque(art.palette[(y / SWATCH * 16 + x / SWATCH) as usize]);
    (0..art.assets.len())
        .find_map(|place| asset(art, place))
        .unwrap_or_else(|| Ok(RgbaImage::from_fn(16 * SWATCH, 16 * SWATCH, swatches)))
}

/// A picture of an asset, if it is of a kind that has one.
fn asset(art: &Art, place: usize) -> Option<Result<RgbaImage>> {
    let content = &art.assets[place].content;
    Some(match content {
        Content::Pictures(pictures) => first_frame(art, place, pictures),
        Content::Font(_) => loaded(art, place, content.clone(), |pack| {
            let font: SheetFont = pack.load(NAME)?;
            show(font.measure(SPECIMEN), indexed(pack)?, &font.text(SPECIMEN))
        }),
        Content::Level(level) => super::level::draw(art, place, level),
        Content::Model(model) => loaded(art, place, content.clone(), |pack| {
            let solid = pack.load(NAME)?;
            let textures: Vec<_> = match textures_of(art, place) {
                Some(textures) => pack.load(&textures.name)?,
                None => Vec::new(),
            };
            render(SCREEN, indexed(pack)?, |surface| show_solid(surface, &solid, &textures, model))
        }),
        Content::Textures(_) => loaded(art, place, content.clone(), |pack| {
            let texture: Texture = pack.load(NAME)?;
            let texel = |at: Point| texture.texel(at.x.into(), at.y.into());
            show(texture.size(), indexed(pack)?, &Bitmap::from_fn(texture.size(), texel)?)
        }),
        _ => return None,
    })
}

/// A model's textures come straight after it.
fn textures_of(art: &Art, place: usize) -> Option<&Asset> {
    let name = format!("{}_TEXTURES", art.assets[place].name);
    art.assets
        .get(place + 1)
        .filter(|it| it.name == name && matches!(it.content, Content::Textures(_)))
}

/// Packs `content` as [`NAME`], in place of an asset's own, and draws from that pack.
pub(super) fn loaded(
    art: &Art,
    place: usize,
    content: Content,
    draw: impl FnOnce(&mut Pack) -> Result<RgbaImage, Error>,
) -> Result<RgbaImage> {
    let textures = textures_of(art, place).cloned();
    let mut art = art.clone();
    let mut asset = art.assets.swap_remove(place);
    (asset.name, asset.content) = (NAME.into(), content);
    art.assets.retain(|other| {
        matches!((&asset.content, &other.content), (Content::Level(_), Content::LevelArt(_)))
    });
    art.assets.insert(0, asset);
    art.assets.extend(textures);

    let mut picture = None;
    // Art that is too large for DOS still gets its preview.
    let run = Simulator::new().free_memory(1 << 30).file(PACK, art.to_pack()?).play(|pc| {
        picture = Some(draw(&mut Pack::open(&pc.files, PACK)?)?);
        Ok(())
    });
    let origin = &art.assets[0].origin;
    picture.with_context(|| format!("cannot preview {origin}: {}", run.output.trim()))
}

/// The colour that the VGA shows for each index.
pub(super) fn indexed(pack: &mut Pack) -> Result<impl Fn(Index) -> Rgb + use<>, Error> {
    let palette: Palette = pack.load("PALETTE")?;
    Ok(move |index: Index| Rgb::from_dac(palette[index].to_dac()))
}

fn first_frame(art: &Art, place: usize, pictures: &Pictures) -> Result<RgbaImage> {
    let bank = match art.assets.get(place + 1).map(|asset| &asset.content) {
        Some(&Content::Bank(bank)) => bank,
        _ => 0,
    };
    let mut first = pictures.clone();
    first.frames.truncate(1);
    loaded(art, place, Content::Pictures(first), |pack| show_frame(pack, pictures, bank))
}

fn show_frame(pack: &mut Pack, pictures: &Pictures, bank: u8) -> Result<RgbaImage, Error> {
    let indexed = indexed(pack)?;
    let size = Size::new(pictures.width, pictures.height);
    match pictures.form {
        Form::Sprite => show(size, indexed, &pack.load::<Sprite>(NAME)?.with_hot_spot(Point::ZERO)),
        Form::Bitmap | Form::Font | Form::Texture => {
            show_bitmap(pictures, indexed, &pack.load(NAME)?)
        }
        Form::Rle => show(size, indexed, &pack.load::<Rle>(NAME)?),
        Form::Masked => show(size, indexed, &pack.load::<Masked>(NAME)?),
        Form::Masked16 => show(size, indexed, &pack.load::<Masked16>(NAME)?.in_bank(bank)),
        Form::Bitmap565 => show_bitmap(pictures, widened, &pack.load(NAME)?),
        Form::Rle565 => show(size, widened, &pack.load::<Rle<Rgb565>>(NAME)?),
    }
}

fn show_bitmap<P: Pixel>(
    pictures: &Pictures,
    colour: impl Fn(P) -> Rgb,
    bitmap: &Bitmap<P>,
) -> Result<RgbaImage, Error> {
    if pictures.frames[0].contains(&None) {
        show(bitmap.size(), colour, &bitmap.keyed())
    } else {
        show(bitmap.size(), colour, bitmap)
    }
}

/// From above and to one side, and near enough that it just fits.
fn show_solid(surface: &mut Surface, solid: &Solid, textures: &[Texture], model: &Model) {
    let length =
        |vertex: &Vector| vertex.to_bits().map(f64::from).into_iter().fold(0.0, f64::hypot);
    let radius = model.vertices.iter().map(length).fold(0.0, f64::max);
    let position = Vector::from_bits([0, 0, (radius * -3.0) as i32]);
    let [tilt, turn] = [(0, 25), (-35, 0)]
        .map(|(yaw, pitch)| Rotation::new(Angle::degrees(yaw), Angle::degrees(pitch), Angle(0)));
    let near = Fixed::from_bits(radius as i32);
    let camera = Camera { pixel_aspect: Fixed::ONE, near, ..Camera::MODE_13H };
    let object = Object { solid, position, rotation: tilt * turn };
    surface.draw(&View::new().look(&object, &camera).textured(textures), camera.centre);
}

fn show<P: Pixel>(
    size: Size,
    colour: impl Fn(P) -> Rgb,
    shape: &impl Draw<P>,
) -> Result<RgbaImage, Error> {
    render(size, colour, |surface| surface.draw(shape, Point::ZERO))
}

/// Draws on two backgrounds. Where the results differ, nothing was drawn.
pub(super) fn render<P: Pixel>(
    size: Size,
    colour: impl Fn(P) -> Rgb,
    draw: impl Fn(&mut Surface<P>),
) -> Result<RgbaImage, Error> {
    let on = |background: u16| {
        // Compiled sprites run only on rows as long as the screen's.
        let mut canvas = Bitmap::new(Size::new(size.width.max(SCREEN.width), size.height))?;
        canvas.surface().clear(P::from_bits(background));
        draw(&mut canvas.surface());
        Ok(canvas)
    };
    let mut canvases = [on(0)?, on(1)?];
    let mut surfaces = canvases.each_mut().map(Bitmap::surface);
    Ok(RgbaImage::from_fn(size.width.into(), size.height.into(), |x, y| {
        let [first, second] =
            surfaces.each_mut().map(|it| it.pixel(Point::new(x as i16, y as i16)));
        let drawn = first.filter(|_| first == second).map(&colour);
        drawn.map_or(Rgba([0; 4]), |Rgb(red, green, blue)| opaque([red, green, blue]))
    }))
}

fn widened(Rgb565(bits): Rgb565) -> Rgb {
    let level = |shift: u16, width: u16| {
        let top = ((bits >> shift) << (8 - width)) as u8;
        top | top >> width
    };
    Rgb(level(11, 5), level(5, 6), level(0, 5))
}

fn opaque([red, green, blue]: [u8; 3]) -> Rgba<u8> {
    Rgba([red, green, blue, 255])
}
