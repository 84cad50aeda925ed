//! Translucency. What is partly opaque is mixed with what lies behind it, once and for all.

use super::image::{Image, Images};
use super::map::{Content, Layer, Map, Pair, Stamp, in_layer};
use crate::colour::Rgb;
use crate::decode::Dot;
use crate::error::{Result, refuse};

/// The most pixels in a level that has translucency.
const MAX_PIXELS: i32 = 1 << 26;

/// The layers so far.
struct Canvas {
    size: Pair,
    /// Those since the parallax last changed.
    pixels: Vec<Option<Rgb>>,
    parallax: Option<(f64, f64)>,
    /// What shows through the holes, unless that is a layer which moves differently.
    background: Option<Rgb>,
}

fn stamps(content: &mut Content) -> Vec<&mut Stamp> {
    match content {
        Content::Tiles(tiles) => tiles.stamps.iter_mut().map(|it| &mut it.0).collect(),
        Content::Picture(stamp) => vec![stamp],
        Content::Objects(objects) => objects
            .iter_mut()
            .filter(|it| !it.is_hidden)
            .filter_map(|it| it.picture.as_mut())
            .collect(),
    }
}

/// Leaves what is visible opaque. What is hidden keeps its own colours.
pub fn flatten(map: &mut Map, images: &mut Images) -> Result<()> {
    let mut layers = Vec::from_iter(map.layers.iter_mut().filter(|layer| layer.is_visible));
    let is_translucent =
        |layer: &mut &mut Layer| stamps(&mut layer.content).iter().any(|it| it.opacity < 1.0);
    let Some(last) = layers.iter_mut().rposition(is_translucent) else { return Ok(()) };
    let area = map.size.0 * map.size.1;
    if area > MAX_PIXELS {
        let name = &layers[last].name;
        refuse!(
            "layer `{name}` is translucent, in a level of over {MAX_PIXELS} pixels. Set its opacity to 1."
        );
    }
    let pixels = vec![None; area as usize];
    let mut canvas = Canvas { size: map.size, pixels, parallax: None, background: map.background };
    layers[..=last]
        .iter_mut()
        .try_for_each(|layer| canvas.add(layer, images).map_err(in_layer(&layer.name)))
}

impl Canvas {
    fn index(&self, (x, y): Pair) -> Option<usize> {
        ((0..self.size.0).contains(&x) && (0..self.size.1).contains(&y))
            .then(|| (y * self.size.0 + x) as usize)
    }

    fn add(&mut self, layer: &mut Layer, images: &mut Images) -> Result<()> {
        for stamp in stamps(&mut layer.content) {
            if self.parallax.replace(layer.parallax).is_some_and(|old| old != layer.parallax) {
                self.pixels.fill(None);
                self.background = None;
            }
            let at = (stamp.at.0 + layer.offset.0, stamp.at.1 + layer.offset.1);
            if stamp.opacity < 1.0 {
                if layer.repeats != (false, false) {
                    refuse!(
                        "it is translucent and repeats, which cannot be shown. Set its opacity to 1."
                    );
                }
                for (frame, _) in &mut stamp.frames {
                    *frame = images.add(self.mixed(&images.get(*frame), at, stamp.opacity)?)?;
                }
            }
            self.draw(&images.get(stamp.frames[0].0), at, layer.repeats);
        }
        Ok(())
    }

    fn mixed(&self, image: &Image, (left, top): Pair, opacity: f64) -> Result<Image> {
        let mut bare = None;
        let mixed = Image::from_fn(image.size, None, |(x, y)| {
            let (over, at) =
                (image.dot((x, y)).filter(|_| opacity > 0.0)?.colour, (left + x, top + y));
            let Some(under) = self.pixels[self.index(at)?].or(self.background) else {
                bare.get_or_insert(at);
                return None;
            };
            let level =
                |it: usize| f64::from(over[it]) * opacity + f64::from(under[it]) * (1.0 - opacity);
            Some(Dot { colour: [0, 1, 2].map(|it| level(it).round() as u8), index: 0 })
        });
        if let Some((x, y)) = bare {
            refuse!(
                "its opacity is {opacity:.2}, and at ({x}, {y}) nothing that moves with it is behind \
                 it to mix with. Set its opacity to 1, or hide it."
            );
        }
        mixed
    }

    fn draw(&mut self, image: &Image, (left, top): Pair, (across, down): (bool, bool)) {
        let range = |start: i32, length: i32, side: i32, repeats: bool| {
            if repeats { 0..side } else { start.max(0)..side.min(start + length) }
        };
        for y in range(top, image.size.1, self.size.1, down) {
            for x in range(left, image.size.0, self.size.0, across) {
                if let Some(dot) = image
                    .dot(((x - left).rem_euclid(image.size.0), (y - top).rem_euclid(image.size.1)))
                {
                    self.pixels[(y * self.size.0 + x) as usize] = Some(dot.colour);
                }
            }
        }
    }
}
