//! The one colour that a face takes from a texture.

use crate::colour::{Rgb, shown};
use crate::decode::Picture;
use crate::error::{Result, refuse};
use crate::options::Textures;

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

    /// The colour within a face's points, unless the texture is clear there.
    pub fn colour(
        &self,
        texture: &Picture,
        points: &[[f32; 2]],
        mode: Textures,
    ) -> Result<Option<Rgb>> {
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
        let looks = |texel: &Option<Rgb>| texel.map(shown);
        if mode == Textures::Exact && texels.iter().any(|it| looks(it) != looks(&texels[0])) {
            refuse!(
                "a face shows several colours of the texture {}, and a solid's face has one. Use \
                 `textures: mean` for their mean, or `textures: ignore`.",
                self.file
            );
        }
        let count = texels.iter().flatten().count();
        let sum = |at: usize| texels.iter().flatten().map(|it| usize::from(it[at])).sum::<usize>();
        Ok((count > 0).then(|| [0, 1, 2].map(|at| ((sum(at) + count / 2) / count) as u8)))
    }

    fn texel(&self, texture: &Picture, point: [f32; 2]) -> Option<Rgb> {
        let place = |axis: usize, side: usize| {
            let at = point[axis] * self.scale[axis] + self.offset[axis];
            let at = if self.clamps || at == 1.0 { at } else { at.rem_euclid(1.0) };
            ((at * side as f32) as usize).min(side - 1)
        };
        // Its second axis points up.
        let row = texture.height - 1 - place(1, texture.height);
        texture.frames[0][row * texture.width + place(0, texture.width)].map(|dot| dot.colour)
    }
}
