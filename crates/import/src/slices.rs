//! Aseprite's slices: named rectangles, whose pivots are hot spots.

use crate::art::Content;
use crate::decode::Picture;
use crate::error::{Error, Result, refuse};
use crate::options::{Form, HotSpot, Options};
use crate::sheet::MAX_NAMES;

/// Coordinates are held within this, so that sums of them fit an `i16`.
const REACH: i32 = 8192;
/// The most rectangles for all the frames of an item.
const MAX_KEYS: usize = 1 << 20;

/// The left, the top, the right and the bottom, as a `Rect` has them.
type Edges = [i32; 4];

/// A slice in one frame, in the frame's pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Key {
    bounds: Edges,
    /// The middle of a nine-patch.
    centre: Option<Edges>,
    pivot: Option<[i32; 2]>,
}

#[derive(Clone, Debug)]
pub struct Slice {
    name: String,
    /// Each holds from its frame until the next. The first is for frame 0.
    keys: Vec<(usize, Key)>,
}

impl Key {
    /// Rectangles are a corner and a size. The centre and the pivot are from the slice's corner.
    pub fn new(bounds: [i32; 4], centre: Option<[i32; 4]>, pivot: Option<[i32; 2]>) -> Self {
        let near = |at: i32| at.clamp(-REACH, REACH);
        let edges = |rect: [i32; 4]| {
            let [left, top, width, height] = rect.map(near);
            [left, top, left + width.max(0), top + height.max(0)]
        };
        let [left, top, right, bottom] = edges(bounds);
        let (centre, pivot) = (centre.map(edges), pivot.map(|pivot| pivot.map(near)));
        Self { bounds: [0, 0, right - left, bottom - top], centre, pivot }.moved([left, top])
    }

    fn is_hidden(&self) -> bool {
        let [left, top, right, bottom] = self.bounds;
        left == right || top == bottom
    }

    fn moved(self, [x, y]: [i32; 2]) -> Self {
        let edges = |[left, top, right, bottom]: Edges| [left + x, top + y, right + x, bottom + y];
        let pivot = self.pivot.map(|pivot| [pivot[0] + x, pivot[1] + y]);
        Self { bounds: edges(self.bounds), centre: self.centre.map(edges), pivot }
    }

    fn mirror(&mut self, axis: usize, side: i32) {
        for edges in [&mut self.bounds].into_iter().chain(&mut self.centre) {
            (edges[axis], edges[axis + 2]) = (side - edges[axis + 2], side - edges[axis]);
        }
        if let Some(pivot) = &mut self.pivot {
            pivot[axis] = side - 1 - pivot[axis];
        }
    }
}

impl Slice {
    /// Adds to a file's slices. It is hidden until its first key, and keeps its last pivot while
    /// it is.
    pub fn add(slices: &mut Vec<Self>, name: String, mut keys: Vec<(usize, Key)>) -> Result<()> {
        if slices.len() == MAX_NAMES {
            refuse!("it has more than the limit of {MAX_NAMES} slices. Split it.");
        }
        keys.sort_by_key(|&(frame, _)| frame);
        keys.insert(0, (0, Key::default()));
        let mut last = keys.iter().map(|it| it.1).find(|key| !key.is_hidden()).unwrap_or_default();
        for (_, key) in &mut keys {
            if key.is_hidden() {
                *key = Key { bounds: [0; 4], centre: last.centre.map(|_| [0; 4]), ..last };
            } else {
                last = *key;
            }
        }
        slices.push(Self { name, keys });
        Ok(())
    }

    /// Forgets the first frames.
    pub fn skip(&mut self, frames: usize) {
        self.keys.iter_mut().for_each(|(frame, _)| *frame = frame.saturating_sub(frames));
    }

    fn in_frames(&self, count: usize) -> impl Iterator<Item = Key> {
        (0..count).map(|frame| self.keys[self.keys.partition_point(|key| key.0 <= frame) - 1].1)
    }

    fn pivots(&self, count: usize) -> Option<Vec<[i32; 2]>> {
        self.in_frames(count).map(|key| key.pivot).collect()
    }
}

/// Crops a picture to the slice that its options name, and moves its frames so that their pivots
/// are at one place. It is left with pivots only if they are to be its hot spot.
pub fn apply(picture: &mut Picture, options: &Options) -> Result<()> {
    let count = picture.frames.len();
    if picture.slices.len() * count > MAX_KEYS {
        refuse!("its frames have more than the limit of {MAX_KEYS} slices. Split it.");
    }
    let cropped = options.slice.as_ref().map(|name| find(picture, name)).transpose()?;
    let pivoted = Vec::from_iter(picture.slices.iter().filter_map(|slice| slice.pivots(count)));
    let pivots = match (&options.hot_spot, cropped) {
        (Some(HotSpot::Pivot(name)), _) => match find(picture, name)?.pivots(count) {
            None => refuse!("slice `{name}` has no pivot. Give it one in Aseprite."),
            pivots => pivots,
        },
        (hot_spot, _) if hot_spot.is_some() || options.form != Form::Sprite => None,
        (_, Some(slice)) => slice.pivots(count),
        _ if pivoted.len() == 1 => pivoted.into_iter().next(),
        _ => Some(picture.pivots.clone()).filter(|pivots| !pivots.is_empty()),
    };
    let windows = match cropped {
        Some(slice) => slice.in_frames(count).map(|key| key.bounds).collect(),
        None => vec![[0, 0, picture.width as i32, picture.height as i32]; count],
    };
    let corners = || windows.iter().map(|&[left, top, ..]| [left, top]).collect();
    let anchors = pivots.clone().unwrap_or_else(corners);
    let is_aligned = cropped.is_none() && anchors.iter().all(|&anchor| anchor == anchors[0]);
    let anchor = if is_aligned { anchors[0] } else { align(picture, &windows, &anchors)? };
    picture.pivots = pivots.map_or_else(Vec::new, |_| vec![anchor; count]);
    Ok(())
}

fn find<'a>(picture: &'a Picture, name: &str) -> Result<&'a Slice> {
    picture.slices.iter().find(|slice| slice.name == name).ok_or_else(|| {
        let names = Vec::from_iter(picture.slices.iter().map(|slice| slice.name.as_str()));
        Error::new(match names.as_slice() {
            [] => format!("it has no slice `{name}`, nor any other. Correct the option."),
            _ => format!("it has no slice `{name}`. Use one of: {}.", names.join(", ")),
        })
    })
}

/// Keeps a window of each frame, on the least canvas that has all their anchors at one place.
/// Gives that place.
fn align(picture: &mut Picture, windows: &[Edges], anchors: &[[i32; 2]]) -> Result<[i32; 2]> {
    let shown = || windows.iter().zip(anchors).filter(|(it, _)| it[0] < it[2] && it[1] < it[3]);
    let reach = |edge: usize| shown().map(move |(window, anchor)| window[edge] - anchor[edge % 2]);
    let origin = [0, 1].map(|axis| -reach(axis).min().unwrap_or(0));
    let [width, height] = [0, 1].map(|axis| origin[axis] + reach(axis + 2).max().unwrap_or(0));
    let Picture { width, height, .. } = Picture::sized(width as _, height as _, windows.len())?;
    let shifts = Vec::from_iter(anchors.iter().map(|[x, y]| [origin[0] - x, origin[1] - y]));
    for ((frame, window), shift) in picture.frames.iter_mut().zip(windows).zip(&shifts) {
        let mut moved = vec![None; width * height];
        for y in window[1].max(0)..window[3].min(picture.height as i32) {
            for x in window[0].max(0)..window[2].min(picture.width as i32) {
                moved[(y + shift[1]) as usize * width + (x + shift[0]) as usize] =
                    frame[y as usize * picture.width + x as usize];
            }
        }
        *frame = moved;
    }
    for slice in &mut picture.slices {
        let keys = slice.in_frames(shifts.len()).zip(&shifts).map(|(key, &by)| key.moved(by));
        slice.keys = keys.enumerate().collect();
    }
    (picture.width, picture.height) = (width, height);
    Ok(origin)
}

/// The rectangle of each slice in each frame, then its centre and its pivot, with their names.
pub fn assets(picture: &Picture, options: &Options, is_array: bool) -> Vec<(String, Content)> {
    let mut assets = Vec::new();
    let is_wanted = |slice: &&Slice| options.slice.as_ref().is_none_or(|name| *name == slice.name);
    for slice in picture.slices.iter().filter(is_wanted) {
        let mut keys = Vec::from_iter(slice.in_frames(picture.frames.len()));
        let flips = [(0, options.flip.0, picture.width), (1, options.flip.1, picture.height)];
        for (axis, _, side) in flips.into_iter().filter(|flip| flip.1) {
            keys.iter_mut().for_each(|key| key.mirror(axis, side as i32));
        }
        let rects = |edges: fn(&Key) -> Option<Edges>| {
            let rects = keys.iter().map(|key| match key.is_hidden() {
                true => edges(key).map(|_| [0; 4]),
                false => edges(key).map(|edges| edges.map(|edge| edge as i16)),
            });
            Some(Content::Rects(Places { items: rects.collect::<Option<_>>()?, is_array }))
        };
        let pivots = keys.iter().map(|key| Some(key.pivot?.map(|at| at as i16)));
        let pivots = pivots.collect::<Option<_>>().map(|items| Places { items, is_array });
        let parts = [
            ("", rects(|key| Some(key.bounds))),
            ("_centre", rects(|key| key.centre)),
            ("_pivot", pivots.map(Content::Points)),
        ];
        assets.extend(
            parts.into_iter().filter_map(|(part, it)| Some((slice.name.clone() + part, it?))),
        );
    }
    assets
}

/// A point or a rectangle for each frame of a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Places<const N: usize> {
    /// The fields of each `Point` or `Rect`.
    pub items: Vec<[i16; N]>,
    /// Whether the picture is an array.
    pub is_array: bool,
}
