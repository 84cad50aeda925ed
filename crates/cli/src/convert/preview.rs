//! A picture of art as a program draws it: loaded from a pack, on the simulated PC.

use anyhow::{Context, Result};
use blit13::art::SheetFont;
use blit13::prelude::*;
use blit13::simulator::Simulator;
use blit13_import::{Art, Content, Form, Model, Pictures};
use image::{Rgba, RgbaImage};

const PACK: &str = "PREVIEW.PAK";
const NAME: &str = "FIRST";
const SCREEN: Size = Size::new(320, 200);
const SWATCH: u32 = 8;
const SPECIMEN: &str = "ABCDEFGHIJKLM\nNOPQRSTUVWXYZ\nabcdefghijklm\nnopqrstuvwxyz\n0123456789.,!?";

/// The first frame of the first picture, a font, a model, or failing those the palette.
pub fn draw(art: &Art) -> Result<RgbaImage> {
    let shows = |content: &Content| {
        matches!(content, Content::Pictures(_) | Content::Font(_) | Content::Model(_))
    };
    let Some(place) = art.assets.iter().position(|asset| shows(&asset.content)) else {
        return Ok(RgbaImage::from_fn(16 * SWATCH, 16 * SWATCH, |x, y| {
            opaque(art.palette[(y / SWATCH * 16 + x / SWATCH) as usize])
        }));
    };
    let mut asset = art.assets[place].clone();
    asset.name = NAME.into();
    if let Content::Pictures(pictures) = &mut asset.content {
        pictures.frames.truncate(1);
    }
    let bank = match art.assets.get(place + 1).map(|asset| &asset.content) {
        Some(&Content::Bank(bank)) => bank,
        _ => 0,
    };
    let pack = Art { assets: vec![asset.clone()], files: Vec::new(), ..*art }.to_pack()?;

    let mut picture = None;
    // Art that is too large for DOS still gets its preview.
    let run = Simulator::new().free_memory(1 << 30).file(PACK, pack).play(|pc| {
        let pack = &mut Pack::open(&pc.files, PACK)?;
        picture = Some(load_and_draw(pack, &asset.content, bank)?);
        Ok(())
    });
    picture.with_context(|| format!("cannot preview {}: {}", asset.origin, run.output.trim()))
}

fn load_and_draw(pack: &mut Pack, content: &Content, bank: u8) -> Result<RgbaImage, Error> {
    let palette: Palette = pack.load("PALETTE")?;
    let indexed = |index: Index| Rgb::from_dac(palette[index].to_dac());
    let pictures = match content {
        Content::Pictures(pictures) => pictures,
        Content::Model(model) => {
            let solid = pack.load(NAME)?;
            return render(SCREEN, indexed, |surface| show_solid(surface, &solid, model));
        }
        _ => {
            let font: SheetFont = pack.load(NAME)?;
            return show(font.measure(SPECIMEN), indexed, &font.text(SPECIMEN));
        }
    };
    let size = Size::new(pictures.width, pictures.height);
    match pictures.form {
        Form::Sprite => show(size, indexed, &pack.load::<Sprite>(NAME)?.with_hot_spot(Point::ZERO)),
        Form::Bitmap | Form::Font => show_bitmap(pictures, indexed, &pack.load(NAME)?),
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
fn show_solid(surface: &mut Surface, solid: &Solid, model: &Model) {
    let length =
        |vertex: &Vector| vertex.to_bits().map(f64::from).into_iter().fold(0.0, f64::hypot);
    let radius = model.vertices.iter().map(length).fold(0.0, f64::max);
    let position = Vector::from_bits([0, 0, (radius * -3.0) as i32]);
    let [tilt, turn] = [(0, 25), (-35, 0)]
        .map(|(yaw, pitch)| Rotation::new(Angle::degrees(yaw), Angle::degrees(pitch), Angle(0)));
    let near = Fixed::from_bits(radius as i32);
    let camera = Camera { pixel_aspect: Fixed::ONE, near, ..Camera::MODE_13H };
    surface.solid(&Object { solid, position, rotation: tilt * turn }, &camera);
}

fn show<P: Pixel>(
    size: Size,
    colour: impl Fn(P) -> Rgb,
    shape: &impl Draw<P>,
) -> Result<RgbaImage, Error> {
    render(size, colour, |surface| surface.draw(shape, Point::ZERO))
}

/// Draws on two backgrounds. Where the results differ, nothing was drawn.
fn render<P: Pixel>(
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
