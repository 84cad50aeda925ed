//! The raycaster. Places count in cells of the map.

use core::cmp::Reverse;

use blit13::prelude::*;

use super::ramps::shade;

/// Each digit is a kind of wall.
static MAP: [&[u8; 8]; 8] = [
    b"10200201",
    b"0      0",
    b"2      2",
    b"0  11  0",
    b"0  11  0",
    b"2      2",
    b"0      0",
    b"10200201",
];
/// In halves of a cell.
const LAMPS: [(i16, i16); 8] =
    [(3, 3), (8, 5), (13, 3), (11, 8), (13, 13), (8, 11), (3, 13), (5, 8)];
const WIDTH: i16 = 320;
const HORIZON: i16 = 100;
/// The height of a wall that is one cell away.
const SCALE: i16 = 220;
const LIGHTS: usize = 8;

type Pair = [Fixed; 2];

pub struct Raycaster {
    /// Each kind, in the light and in the shade.
    walls: [[Texture; 2]; 3],
    lamp: Sprite,
    /// From the nearest to the furthest.
    lights: [ColourMap; LIGHTS],
}

struct Eye {
    place: Pair,
    ahead: Pair,
}

struct Hit {
    wall: u8,
    /// Along the way that the eye looks, so that walls stay straight.
    depth: Fixed,
    along: Fixed,
    is_shaded: bool,
}

impl Raycaster {
    pub fn new() -> Result<Self, Error> {
        let dimmed = |level: usize| {
            let dim = |index: u8| index % 32 - (usize::from(index % 32) * (level + 1) / 14) as u8;
            ColourMap::from_fn(|Index(index)| Index(index / 32 * 32 + dim(index)))
        };
        let (size, shaded) = (Size::new(64, 64), dimmed(2));
        let wall = |texel: fn(Point) -> Index| -> Result<_, Error> {
            let dark = Texture::from_fn(size, |at| shaded.0[usize::from(texel(at).0)])?;
            Ok([Texture::from_fn(size, texel)?, dark])
        };
        let lamp = Sprite::new(&Bitmap::from_fn(Size::new(24, 48), lamp)?)?;
        Ok(Self {
            walls: [wall(brick)?, wall(stone)?, wall(glass)?],
            lamp: lamp.with_hot_spot(Point::new(12, 48)),
            lights: core::array::from_fn(dimmed),
        })
    }

    pub fn draw(&self, surface: &mut Surface, frame: u16) {
        let (round, middle) = (Angle(64) * frame, Fixed::new(4));
        let facing = round + Angle::RIGHT + Angle(((round * 3).sin() * 5000).round() as u16);
        let eye = Eye {
            place: [middle + round.cos() * 7 / 3, middle + round.sin() * 7 / 3],
            ahead: [facing.cos(), facing.sin()],
        };
        // After a clear, all of the back buffer is dirty, so no draw need mark it.
        surface.clear(shade(5, 3));
        for (band, edges) in (6..).zip([15, 24, 32, 42, 56, 75, 100].windows(2)) {
            surface
                .fill(Rect::new(0, HORIZON + edges[0], WIDTH, HORIZON + edges[1]), shade(7, band));
        }
        let depths = self.draw_walls(surface, &eye);
        self.draw_lamps(surface, &eye, &depths);
    }

    /// Returns the depth of each column.
    fn draw_walls(&self, surface: &mut Surface, eye: &Eye) -> [Fixed; WIDTH as usize] {
        let step = [-eye.ahead[1] / SCALE, eye.ahead[0] / SCALE];
        let mut ray = [eye.ahead[0] - step[0] * (WIDTH / 2), eye.ahead[1] - step[1] * (WIDTH / 2)];
        let mut depths = [Fixed::ZERO; WIDTH as usize];
        for (x, nearest) in (0..WIDTH).zip(&mut depths) {
            let Hit { wall, depth, along, is_shaded } = cast(eye.place, ray);
            let half = (Fixed::new(SCALE / 2) / depth).round();
            let wall = &self.walls[usize::from(wall)][usize::from(is_shaded)];
            let column = wall.column(along.to_bits() >> 10, half as u16 * 2);
            // The nearest walls have the most pixels, and need no map.
            let column = match usize::try_from((depth * 2).floor() - 4) {
                Ok(light) => column.through(&self.lights[light.min(LIGHTS - 1)]),
                Err(_) => column,
            };
            surface.draw(&column, Point::new(x, HORIZON - half));
            *nearest = depth;
            ray = [ray[0] + step[0], ray[1] + step[1]];
        }
        depths
    }

    fn draw_lamps(&self, surface: &mut Surface, eye: &Eye, depths: &[Fixed]) {
        let ([cos, sin], window) = (eye.ahead, surface.clip());
        let mut lamps = LAMPS.map(|(x, y)| {
            let (x, y) = (Fixed::ratio(x, 2) - eye.place[0], Fixed::ratio(y, 2) - eye.place[1]);
            (x * cos + y * sin, y * cos - x * sin)
        });
        lamps.sort_unstable_by_key(|&(depth, _)| Reverse(depth));
        for (depth, aside) in lamps.into_iter().filter(|lamp| lamp.0 > Fixed::ratio(1, 2)) {
            let scale = Fixed::new(SCALE) / depth;
            let foot =
                Point::new(WIDTH / 2 + (aside * scale).round(), HORIZON + (scale / 2).round());
            let lamp = self.lamp.zoomed(scale / 80);
            // A lamp is narrower than any wall, so the columns that show are side by side.
            let Rect { left, right, .. } = lamp.bounds(foot).intersection(window);
            let mut shown = (left..right).filter(|&x| depths[x as usize] > depth);
            if let Some(left) = shown.next() {
                let right = shown.next_back().unwrap_or(left) + 1;
                surface.set_clip(Rect { left, right, ..window });
                surface.draw(&lamp, foot);
            }
        }
        surface.set_clip(window);
    }
}

/// Follows a ray from each line of the grid to the next, until it meets a wall.
fn cast([x, y]: Pair, [across, down]: Pair) -> Hit {
    // The cell, the step to the next, the depth of the next line, and that between two lines.
    let axis = |place: Fixed, way: Fixed| {
        let (cell, gap) = (place.floor(), way.abs().max(Fixed::ratio(1, 512)).recip());
        let (step, edge) = if way < Fixed::ZERO { (-1, cell) } else { (1, cell + 1) };
        (cell as usize, step, (Fixed::new(edge) - place).abs() * gap, gap)
    };
    let (mut column, right, mut next_x, gap_x) = axis(x, across);
    let (mut row, below, mut next_y, gap_y) = axis(y, down);
    loop {
        let is_shaded = next_x < next_y;
        let depth = next_x.min(next_y);
        if is_shaded {
            (column, next_x) = (column.wrapping_add_signed(right), next_x + gap_x);
        } else {
            (row, next_y) = (row.wrapping_add_signed(below), next_y + gap_y);
        }
        if let Some(wall) = MAP[row % 8][column % 8].checked_sub(b'0') {
            let along = if is_shaded { y + down * depth } else { x + across * depth };
            return Hit { wall, depth, along, is_shaded };
        }
    }
}

/// From -2 to 1, with no pattern to see.
fn grain(x: i16, y: i16) -> i16 {
    Random::new((x * 64 + y) as u32).between(-2..2)
}

fn brick(Point { x, y }: Point) -> Index {
    let (course, x) = (y / 8, (x + y / 8 * 8) % 64);
    match (x % 16, y % 8) {
        (0, _) | (_, 0) => shade(0, 9),
        (_, row) => shade(1, 20 - row / 2 + grain(x / 16, course) + grain(x, y) / 2),
    }
}

fn stone(Point { x, y }: Point) -> Index {
    match (x % 32, y % 16) {
        (0 | 31, _) | (_, 15) => shade(0, 6),
        (1, _) | (_, 0) => shade(0, 24),
        _ => shade(0, 18 + grain(x / 2, y / 2)),
    }
}

/// A window of stained glass in a brick wall.
fn glass(at @ Point { x, y }: Point) -> Index {
    let (across, up) = (x - 32, (26 - y).max(0));
    match across * across + up * up {
        _ if y > 52 => brick(at),
        0..256 if (x + y) % 8 == 0 || (x - y) % 8 == 0 => shade(0, 3),
        0..256 => shade(2 + ((x + y) / 8 + (x - y + 64) / 8 * 2) % 5, 24),
        256..380 => shade(0, 22),
        _ => brick(at),
    }
}

/// A glowing globe on a post.
fn lamp(Point { x, y }: Point) -> Index {
    let (across, down) = (x * 2 - 23, y * 2 - 23);
    match across * across + down * down {
        square @ 0..530 => shade(2, 31 - square / 40),
        _ if y > 20 && across.abs() < 5.max((y - 41) * 3) => shade(0, 12 - across / 2),
        _ => Index(0),
    }
}
