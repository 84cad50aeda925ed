//! Drawing through `embedded-graphics`, against that crate's own pixel-by-pixel defaults.

use std::convert::Infallible;

use blit13::prelude::{Index, Rgb565};
use embedded_graphics::mono_font::{MonoTextStyleBuilder, ascii::FONT_6X10};
use embedded_graphics::pixelcolor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::Text;

use crate::picture::Trial;

/// A target that takes only single pixels.
struct Dots<C>(std::collections::HashMap<Point, C>);

impl<C> OriginDimensions for Dots<C> {
    fn size(&self) -> Size {
        Size::new(2000, 2000)
    }
}

impl<C: PixelColor> DrawTarget for Dots<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        self.0.extend(pixels.into_iter().map(|Pixel(at, colour)| (at, colour)));
        Ok(())
    }
}

fn scene<T: DrawTarget<Error = Infallible>>(target: &mut T, at: Point, colours: [T::Color; 3]) {
    let [ink, paper, fill] = colours;
    let Ok(()) = Rectangle::new(at, Size::new(70, 9))
        .into_styled(PrimitiveStyle::with_fill(fill))
        .draw(target);
    let Ok(()) = Circle::new(at, 31).into_styled(PrimitiveStyle::with_stroke(ink, 2)).draw(target);
    let style =
        MonoTextStyleBuilder::new().font(&FONT_6X10).text_color(ink).background_color(paper);
    let Ok(_) = Text::new("blit13", at + Point::new(3, 20), style.build()).draw(target);
    let stripes = colours.into_iter().cycle().take(250);
    let Ok(()) =
        target.fill_contiguous(&Rectangle::new(at + Point::new(-9, 4), Size::new(100, 3)), stripes);
    let Ok(()) = target
        .draw_iter([Pixel(Point::new(65_536 + 3, 3), ink), Pixel(Point::new(3, i32::MIN), ink)]);
}

macro_rules! matches_single_pixels {
    ($pixel:ty, $colours:expr) => {
        Trial::<$pixel>::each(40, |trial| {
            let at = trial.place(blit13::prelude::Size::new(70, 31));
            let (at, mut dots) = (Point::new(at.x.into(), at.y.into()), Dots(Default::default()));
            scene(&mut trial.surface(), at, $colours);
            scene(&mut dots, at, $colours);
            trial.expect(|x, y, under| {
                dots.0.get(&Point::new(x, y)).map_or(under, |&colour| colour.into())
            });
            trial.check();
        })
    };
}

#[test]
fn fonts_and_shapes_draw_at_both_depths() {
    matches_single_pixels!(Index, [Index(1), Index(0), Index(200)]);
    matches_single_pixels!(
        Rgb565,
        [pixelcolor::Rgb565::RED, pixelcolor::Rgb565::MAGENTA, pixelcolor::Rgb565::CYAN]
    );
}
