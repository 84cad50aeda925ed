//! Aseprite, with its visible layers flattened.

use std::ops::Range;

use asefile::{AnimationDirection, AsepriteFile};
use blit13_formats::Bytes;

use super::{Dot, Frame, Picture, Tag};
use crate::error::{Error, Result};

pub const FORMAT: &str = "an Aseprite file";
const MAGIC: u16 = 0xA5E0;
const HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
const CHUNK_HEADER: usize = 6;
const OLD_PALETTE: u16 = 0x0004;
const CEL: u16 = 0x2005;
const PALETTE: u16 = 0x2019;
const LINKED_CEL: u16 = 1;

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    if bytes.len() < HEADER || bytes.word(4) != MAGIC {
        return Err(Error::damaged(FORMAT, "it lacks the header"));
    }
    // The decoder unpacks every cel as it opens the file, so the sizes are checked here first.
    let mut picture =
        Picture::sized(bytes.word(8).into(), bytes.word(10).into(), bytes.word(6).into())?;
    let chunks = chunks(bytes)?;
    for (kind, place) in &chunks {
        let cel = &bytes[place.clone()];
        if *kind == CEL && cel.word(7) != LINKED_CEL {
            Picture::sized(cel.word(16).max(1).into(), cel.word(18).max(1).into(), 1)?;
        }
    }

    let file = open(bytes)?;
    for frame in (0..file.num_frames()).map(|number| file.frame(number)) {
        picture.frames.push(frame.image().chunks(4).map(Dot::direct).collect());
        picture.durations.push(frame.duration().max(1) as u16);
    }
    if let Some(palette) = file.palette().filter(|_| file.is_indexed_color()) {
        let colour = |index| palette.color(index).map(|c| [c.red(), c.green(), c.blue()]);
        picture.palette = (0..256).map_while(colour).collect();
        picture.transparent_index = file.transparent_color_index();
        let numbered = open(&with_numbered_palette(bytes, &chunks))?;
        for (number, frame) in (0..).zip(&mut picture.frames) {
            set_indices(frame, &numbered.frame(number).image());
        }
    }
    for number in 0..file.num_tags() {
        picture.tags.push(tag(file.tag(number), file.num_frames())?);
    }
    Ok(picture)
}

fn open(bytes: &[u8]) -> Result<AsepriteFile> {
    AsepriteFile::read(bytes).map_err(|error| Error::damaged(FORMAT, error))
}

/// The kind of each chunk, and where its contents are.
fn chunks(bytes: &[u8]) -> Result<Vec<(u16, Range<usize>)>> {
    // Frames and chunks both start with their size, which counts their header.
    let contents = |at: usize, header: usize, limit: usize| {
        let end = (at + header <= limit).then(|| at + bytes.dword(at as u32) as usize);
        let end = end.filter(|end| (at + header..=limit).contains(end));
        end.map(|end| at + header..end).ok_or_else(|| Error::damaged(FORMAT, "it is cut short"))
    };
    let (mut chunks, mut at) = (Vec::new(), HEADER);
    for _ in 0..bytes.word(6) {
        let frame = contents(at, FRAME_HEADER, bytes.len())?;
        at = frame.start;
        while at < frame.end {
            let chunk = contents(at, CHUNK_HEADER, frame.end)?;
            chunks.push((bytes.word(at as u32 + 4), chunk.clone()));
            at = chunk.end;
        }
    }
    Ok(chunks)
}

/// A copy in which the red of each colour is its own index. The decoder gives only colours, and
/// two indices may share one.
fn with_numbered_palette(bytes: &[u8], chunks: &[(u16, Range<usize>)]) -> Vec<u8> {
    let mut copy = bytes.to_vec();
    for (kind, place) in chunks {
        let (chunk, numbered) = (&bytes[place.clone()], &mut copy[place.clone()]);
        if *kind == PALETTE {
            let mut at = 20;
            for index in chunk.dword(4)..=chunk.dword(8) {
                numbered[at as usize + 2] = index as u8;
                let has_name = chunk.word(at) & 1 != 0;
                at += if has_name { 8 + u32::from(chunk.word(at + 6)) } else { 6 };
            }
        } else if *kind == OLD_PALETTE {
            (0..=255).zip(numbered[4..].chunks_mut(3)).for_each(|(index, rgb)| rgb[0] = index);
        }
    }
    copy
}

fn set_indices(frame: &mut Frame, numbered: &[u8]) {
    for (dot, numbered) in frame.iter_mut().zip(numbered.chunks(4)) {
        if let Some(dot) = dot {
            dot.index = numbered[0];
        }
    }
}

fn tag(tag: &asefile::Tag, frame_count: u32) -> Result<Tag> {
    if tag.from_frame() > tag.to_frame() || tag.to_frame() >= frame_count {
        return Err(Error::damaged(FORMAT, format_args!("tag {} has no frames", tag.name())));
    }
    let mut pass: Vec<_> = (tag.from_frame() as usize..=tag.to_frame() as usize).collect();
    let direction = tag.animation_direction();
    if direction == AnimationDirection::Reverse {
        pass.reverse();
    }
    let bounces = direction == AnimationDirection::PingPong && pass.len() > 1;
    let passes = tag.repeat().map_or(1 + u32::from(bounces), u32::from);
    let mut frames = pass.clone();
    for _ in 1..passes {
        if bounces {
            pass.reverse();
        }
        frames.extend(&pass[usize::from(bounces)..]);
        if frames.len() > crate::sheet::MAX_FRAMES {
            break;
        }
    }
    let repeats = tag.repeat().is_none();
    if bounces && repeats {
        frames.pop();
    }
    Ok(Tag { name: tag.name().into(), frames, repeats })
}
