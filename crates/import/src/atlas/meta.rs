//! The tags and slices that Aseprite adds to an atlas. It numbers their frames as the sprite
//! does, and does not say whose they are.

use super::Entry;
use super::field::Field;
use crate::animation::{Direction, Tag};
use crate::decode::Picture;
use crate::error::{Result, refuse};
use crate::files::Files;
use crate::slices::{Key, Slice};

pub fn add(
    files: &mut Files,
    meta: Field,
    groups: &[&[Entry]],
    pictures: &mut [Picture],
) -> Result<()> {
    let (tags, slices) = (meta.get("frameTags").list()?, meta.get("slices").list()?);
    let ranges = tags.iter().map(|tag| tag.sizes(["from", "to"])).collect::<Result<Vec<_>>>()?;
    let count = groups[0].len();
    let is_whole = |group: &&[Entry]| {
        let follows =
            |pair: &[Entry]| pair[0].number.map(|it| it.wrapping_add(1)) == pair[1].number;
        let is_layer = groups.len() == 1 || group[0].stem.ends_with(')');
        is_layer
            && group.len() == count
            && (group.windows(2).all(follows) || group[0].number.is_none())
    };
    // Each stem then has all the frames of one sprite, or of one of its layers.
    let is_one_sprite = groups.iter().all(is_whole) && ranges.iter().all(|range| range[1] < count);

    let mut strays = Vec::new();
    for (tag, [first, last]) in tags.iter().zip(ranges) {
        let name = tag.get("name").text()?;
        let direction = tag.get("direction").given().map_or(Ok("forward"), Field::text)?;
        let Some(&(_, direction)) = Direction::ALL.iter().find(|known| known.0 == direction) else {
            refuse!("tag `{name}` plays in a direction that is not known. Choose another.");
        };
        let passes = tag.get("repeat").given().map_or(Ok(0.0), Field::number)? as u16;
        let mut is_placed = false;
        for (group, picture) in groups.iter().zip(&mut *pictures) {
            let has_name = group[0].stem.ends_with(name) && group.len() + first == last + 1;
            let frames = match (is_one_sprite, has_name) {
                (true, _) => first..=last,
                (_, true) => 0..=last - first,
                _ => continue,
            };
            Tag::add(&mut picture.tags, name.into(), frames, direction, passes, group.len())?;
            is_placed = true;
        }
        strays.extend((!is_placed).then_some(name));
    }
    for slice in slices {
        let name = slice.get("name").text()?;
        let keys = slice.get("keys").list()?.into_iter().map(key).collect::<Result<Vec<_>>>()?;
        for picture in pictures.iter_mut().filter(|_| is_one_sprite) {
            Slice::add(&mut picture.slices, name.into(), keys.clone())?;
        }
        strays.extend((!is_one_sprite).then_some(name));
    }
    if !strays.is_empty() {
        files.warn(format_args!(
            "it does not tell which frames these tags or slices are for, so they are left out: \
             {}. Export all the frames of one sprite, or name its .aseprite file instead.",
            strays.join(", ")
        ));
    }
    Ok(())
}

fn key(key: Field) -> Result<(usize, Key)> {
    let rect = |field: Field| field.integers(["x", "y", "w", "h"]);
    let centre = key.get("center").given().map(rect).transpose()?;
    let pivot = key.get("pivot").given().map(|pivot| pivot.integers(["x", "y"])).transpose()?;
    Ok((key.sizes(["frame"])?[0], Key::new(rect(key.get("bounds"))?, centre, pivot)))
}
