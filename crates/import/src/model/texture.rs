//! What a face shows of a texture.

use blit13_formats::fixed::Fixed;
use blit13_formats::mesh::Uv;

use crate::colour::{Rgb, shown};
use crate::decode::Picture;
use crate::error::{Result, refuse};

/// The samples along each side of a triangle.
const SAMPLES: u8 = 24;

/// A `map_Kd` statement.
pub struct Map {
    pub file: String,
    offset: [f32; 2],
    scale: [f32; 2],
    clamps: bool,
}

impl Map {
    /// From some options and then the name of a file, if there is one.
    pub fn parse(text: &str) -> Option<Self> {
        let mut map =
            Self { file: String::new(), offset: [0.0; 2], scale: [1.0; 2], clamps: false };
        let mut words = text.split_whitespace().peekable();
        while let Some(option) = words.next_if(|word| word.starts_with('-') && !word.contains('.'))
        {
            let first = words.next()?;
            let more = std::iter::from_fn(|| words.next_if(|word| word.parse::<f32>().is_ok()));
            let numbers =
                Vec::from_iter([first].into_iter().chain(more).flat_map(str::parse::<f32>));
            match option {
                "-o" => map.offset.iter_mut().zip(numbers).for_each(|(to, from)| *to = from),
                "-s" => map.scale.iter_mut().zip(numbers).for_each(|(to, from)| *to = from),
                "-clamp" => map.clamps = first == "on",
                _ => {}
            }
        }
        map.file = Vec::from_iter(words).join(" ").trim_matches('"').into();
        (!matches!(map.file.as_str(), "" | ".")).then_some(map)
    }

    /// Whether it has several colours within a face's points.
    pub fn varies(&self, texture: &Picture, points: &[[f32; 2]]) -> bool {
        let texels = self.samples(texture, points);
        texels.iter().any(|it| it.map(shown) != texels[0].map(shown))
    }

    /// The mean colour within a face's points, unless the texture is clear there.
    pub fn colour(&self, texture: &Picture, points: &[[f32; 2]]) -> Option<Rgb> {
        let texels = self.samples(texture, points);
        let count = texels.iter().flatten().count();
        let sum = |at: usize| texels.iter().flatten().map(|it| usize::from(it[at])).sum::<usize>();
        (count > 0).then(|| [0, 1, 2].map(|at| ((sum(at) + count / 2) / count) as u8))
    }

    /// A face's points as a solid has them: from the top left, and near the first repeat.
    pub fn for_solid(&self, points: &[[f32; 2]]) -> Result<Vec<Uv>> {
        let moved = |point: &[f32; 2]| [0, 1].map(|axis| f64::from(self.along(*point, axis)));
        if self.clamps && points.iter().flat_map(moved).any(|at| !(-0.001..=1.001).contains(&at)) {
            refuse!(
                "a face reaches past the texture {}, which has `-clamp on`, and a solid's textures \
                 repeat. Remove that, or use `textures: mean`.",
                self.file
            );
        }
        let [left, bottom] = moved(&points[0]).map(f64::floor);
        let fixed = |sides: f64| Fixed::from_bits((sides * 65536.0).round() as i32);
        let point = |[u, v]: [f64; 2]| Uv { u: fixed(u - left), v: fixed(bottom + 1.0 - v) };
        Ok(points.iter().map(moved).map(point).collect())
    }

    fn along(&self, point: [f32; 2], axis: usize) -> f32 {
        point[axis] * self.scale[axis] + self.offset[axis]
    }

    fn samples(&self, texture: &Picture, points: &[[f32; 2]]) -> Vec<Option<Rgb>> {
        let shares = (0..SAMPLES).flat_map(|u| (0..SAMPLES - u).map(move |v| [u, v]));
        let shares = shares.map(|steps| steps.map(|it| (f32::from(it) + 0.3) / f32::from(SAMPLES)));
        let (corner, mut texels) = (points[0], Vec::new());
        for side in points[1..].windows(2) {
            texels.extend(shares.clone().map(|[u, v]| {
                let along = |axis: usize| {
                    let start = corner[axis];
                    start + (side[0][axis] - start) * u + (side[1][axis] - start) * v
                };
                self.texel(texture, [along(0), along(1)])
            }));
        }
        texels
    }

    fn texel(&self, texture: &Picture, point: [f32; 2]) -> Option<Rgb> {
        let place = |axis: usize, side: usize| {
            let at = self.along(point, axis);
            let at = if self.clamps || at == 1.0 { at } else { at.rem_euclid(1.0) };
            ((at * side as f32) as usize).min(side - 1)
        };
        // Its second axis points up.
        let row = texture.height - 1 - place(1, texture.height);
        texture.frames[0][row * texture.width + place(0, texture.width)].map(|dot| dot.colour)
    }
}
