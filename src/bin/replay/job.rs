//! The job file.

use blit13::pc::File;
use blit13::prelude::*;

const MOST_DRAWS: usize = 1024;

#[derive(Clone, Copy)]
pub enum Op {
    Opaque,
    Keyed,
    Rle,
    Sprite,
    Saved,
    Add,
    Average,
    Polygon,
    Scaled,
    Rotated,
    Textured,
    Tiles,
}

/// What is drawn on.
#[derive(Clone, Copy)]
pub enum Target {
    Ram,
    Screen,
    BackBuffer,
}

/// The header. The background, the pixels and the positions follow it.
#[derive(Clone, Copy)]
pub struct Job {
    pub op: Op,
    pub target: Target,
    pub passes: u16,
    pub window: Rect,
    pub size: Size,
    pub draws: u16,
}

/// Room for a list of points.
pub struct Places([Point; MOST_DRAWS]);

fn words<const COUNT: usize>(file: &mut File) -> Result<[u16; COUNT], Error> {
    let mut bytes = [[0; 2]; COUNT];
    file.read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.map(u16::from_le_bytes))
}

impl Job {
    pub fn read(file: &mut File) -> Result<Self, Error> {
        const OPS: &[Op] = &[
            Op::Opaque,
            Op::Keyed,
            Op::Rle,
            Op::Sprite,
            Op::Saved,
            Op::Add,
            Op::Average,
            Op::Polygon,
            Op::Scaled,
            Op::Rotated,
            Op::Textured,
            Op::Tiles,
        ];
        let mut magic = [0; 4];
        file.read_exact(&mut magic)?;
        if &magic != b"JOB1" {
            return Err(Error::new("JOB.BIN is not a job: it does not start with JOB1."));
        }
        let [op, target, passes] = words(file)?;
        let [left, top, right, bottom] = words(file)?.map(u16::cast_signed);
        let [width, height, draws] = words(file)?;
        Ok(Self {
            op: *OPS.get(usize::from(op)).ok_or(Error::new("JOB.BIN has an unknown op."))?,
            target: *[Target::Ram, Target::Screen, Target::BackBuffer]
                .get(usize::from(target))
                .ok_or(Error::new("JOB.BIN has an unknown target."))?,
            passes,
            window: Rect::new(left, top, right, bottom),
            size: Size::new(width, height),
            draws,
        })
    }
}

impl Default for Places {
    fn default() -> Self {
        Self([Point::ZERO; MOST_DRAWS])
    }
}

impl Places {
    pub fn read(&mut self, file: &mut File, count: u16) -> Result<&[Point], Error> {
        let too_many = Error::new("JOB.BIN has a list of more than 1024 points.");
        let places = self.0.get_mut(..count.into()).ok_or(too_many)?;
        for place in places.iter_mut() {
            let [x, y] = words(file)?.map(u16::cast_signed);
            *place = Point::new(x, y);
        }
        Ok(places)
    }
}
