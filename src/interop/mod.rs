//! `embedded-graphics`, with the feature of that name.
//!
//! A [`Surface`](crate::surface::Surface) is a `DrawTarget`. An 8-bit one takes
//! [`Index`](crate::colour::Index), and a 16-bit one that crate's own `Rgb565`.
//!
//! Its fills are fast, but its images and text go through its own iterators, a pixel at a time. So convert
//! those once, with [`Bitmap::from_drawable`](crate::sprite::Bitmap::from_drawable) and [`ConvertedFont`].
//!
//! ```
//! use blit13::interop::ConvertedFont;
//! use blit13::prelude::*;
//! use embedded_graphics::image::{Image, ImageRaw};
//! use embedded_graphics::mono_font::ascii::FONT_6X10;
//! use embedded_graphics::pixelcolor::BinaryColor;
//!
//! let raw = ImageRaw::<BinaryColor>::new(&[0b0100_0000, 0b1110_0000], 3);
//! let ink = |bit: BinaryColor| if bit.is_on() { Index(14) } else { Index::KEY };
//! let ship = Sprite::new(&Bitmap::from_drawable(&Image::new(&raw, (0, 0).into()), ink)?)?;
//! let font = ConvertedFont::new(&FONT_6X10)?;
//!
//! let mut picture = Bitmap::new(Size::new(64, 32))?;
//! let mut frame = picture.surface();
//! frame.draw(&ship, Point::new(10, 20));
//! frame.draw(&font.text("Score", Index(15)), Point::ZERO);
//! frame.draw(&Paragraph::new(&font.in_colour(Index(7)), "Lives").wrapped(64), Point::new(0, 10));
//! assert_eq!(frame.pixel(Point::new(11, 20)), Some(Index(14)));
//! # Ok::<(), Error>(())
//! ```

mod drawable;
mod font;
mod target;

pub use font::ConvertedFont;
