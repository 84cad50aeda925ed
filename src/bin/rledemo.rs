//! A run-length sprite sweeps a figure of eight through a clip window, as fast as it can.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13::println;

blit13::entry!(rle_demo);

const USAGE: &str = "\
Usage: RLEDEMO [-C] [-N DRAWS] [SIZE]
  -C        turns the clip window off
  -N DRAWS  stops after that many draws, not only at a key
  SIZE      of the ring, from 19 to 400 pixels; 63 by default";
const BAD_USAGE: u8 = 2;

const OUTLINE: Rect = Rect::new(50, 40, 271, 161);
const WINDOW: Rect = Rect::new(51, 41, 270, 160);
const STEPS: usize = 314;

struct Options {
    clips: bool,
    draws: u32,
    size: u16,
}

impl Options {
    fn parse<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (mut clips, mut draws, mut size) = (true, u32::MAX, None);
        while let Some(word) = words.next() {
            match word {
                "-C" | "-c" | "/C" | "/c" => clips = false,
                "-N" | "-n" | "/N" | "/n" => draws = words.next()?.parse().ok()?,
                _ if size.is_none() => size = Some(word.parse::<u32>().ok()?),
                _ => return None,
            }
        }
        let size = size.unwrap_or(63);
        (19..=400).contains(&size).then_some(Self { clips, draws, size: size as u16 })
    }
}

fn rle_demo(pc: &mut Pc) -> Result<u8, Error> {
    let Some(options) = Options::parse(pc.args().iter()) else {
        println!("{USAGE}");
        return Ok(BAD_USAGE);
    };
    match sweep(pc, &options)? {
        (draws, Some(rate)) => println!("{draws} sprites, at {rate} sprites a second."),
        (draws, None) => println!("{draws} sprites, too quickly to time."),
    }
    Ok(0)
}

/// Returns how many sprites it drew, and how many a second.
fn sweep(pc: &mut Pc, options: &Options) -> Result<(u32, Option<u32>), Error> {
    let ring = Rle::new(&ring(options.size)?)?;
    let half = Point::new(options.size as i16 / 2, options.size as i16 / 2);
    let path: [Point; STEPS] = core::array::from_fn(|step| figure_of_eight(step) - half);

    let font = pc.video.font_8x16();
    let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
    let mut surface = screen.surface();
    surface.draw(&ring, Point::new(160 - half.x, 0));
    surface.draw(&ring, Point::new(160 - half.x, 200 - options.size as i16));
    surface.fill(OUTLINE, Index(0));
    surface.outline(OUTLINE, Index(15));
    for (at, colour) in [(1, 8), (0, 15)] {
        surface.text(&font, Point::new(at, at), Index(colour), "Any key stops");
    }
    if options.clips {
        surface.set_clip(WINDOW);
    }

    let (start, mut draws) = (pc.timer.bios_ticks(), 0);
    while draws < options.draws && pc.keyboard.poll().is_none() {
        let lap = &path[..STEPS.min((options.draws - draws) as usize)];
        lap.iter().for_each(|&at| surface.draw(&ring, at));
        draws += lap.len() as u32;
    }
    Ok((draws, pc.timer.rate_since(start, draws)))
}

/// A diamond with a hole, in bands of hues.
fn ring(size: u16) -> Result<Bitmap, Error> {
    let side = size as i16;
    Bitmap::from_fn(Size::new(size, size), |at| {
        let distance = ((2 * at.x + 1 - side).abs() + (2 * at.y + 1 - side).abs()) / 2;
        let depth = side / 2 - distance;
        let is_ring = (0..=side / 2 - 9).contains(&depth);
        Index(if is_ring { 32 + (8 - depth).rem_euclid(24) as u8 } else { 0 })
    })
}

fn figure_of_eight(step: usize) -> Point {
    let angle = Angle((step * 0x1_0000 / STEPS) as u16);
    Point::new(160 + (angle.cos() * 110).round(), 100 + (angle.sin() * angle.cos() * 120).round())
}
