//! Reading a level's data, which may say anything.

use core::marker::PhantomData;

use blit13_formats::level::{Header, Layer, MAX_BYTES, NONE, Step, row};
use bytemuck::Pod;

use crate::sys::{Far, ReadOnly};

/// See [`blit13_formats::level`].
#[derive(Clone, Copy, Debug)]
pub struct Data<'a> {
    far: Far<'a>,
    size: u32,
}

/// The items of a list that lie within the data.
#[derive(Clone, Debug)]
pub struct List<'a, T> {
    pub far: Far<'a>,
    pub count: u32,
    item: PhantomData<T>,
}

impl<'a> Data<'a> {
    #[inline]
    pub fn new(bytes: &'a ReadOnly) -> Self {
        Self { far: bytes.far(), size: bytes.size() }
    }

    /// What is at its start, or zeros if it is too short for that.
    pub fn start<T: Pod>(self) -> T {
        if self.size < size_of::<T>() as u32 { T::zeroed() } else { self.far.item(0) }
    }

    #[inline]
    pub fn list<T: Pod>(self, at: u32) -> List<'a, T> {
        let (far, count) = self.items(at, size_of::<T>() as u32);
        List { far, count, item: PhantomData }
    }

    #[inline(never)]
    fn items(self, at: u32, bytes: u32) -> (Far<'a>, u32) {
        match self.size.saturating_sub(at).checked_sub(4) {
            Some(room) if at > 0 => {
                (self.far.skip(at + 4), self.far.item::<u32>(at).min(room / bytes.max(1)))
            }
            _ => (self.far, 0),
        }
    }

    /// Whether it has a header, and each row of cells lies within it. Lists are checked as they are read.
    pub fn is_sound(self) -> bool {
        let is_row = |paragraph: u16, columns: u32| {
            let at = u32::from(paragraph) * 16;
            at == 0 || row::is_within(&self.far.skip(at), columns, self.size.saturating_sub(at))
        };
        let mut layers = self.list::<Layer>(self.start::<Header>().layers);
        (size_of::<Header>() as u32..=MAX_BYTES).contains(&self.size)
            && layers.all(|layer| self.list(layer.rows).all(|row| is_row(row, layer.count)))
    }

    /// The picture that a list of steps shows at a time, and the milliseconds that it has left.
    pub fn step_at(self, steps: u32, millis: u32) -> (u32, u32) {
        let mut steps = self.list::<Step>(steps);
        let period = steps.get(steps.count.wrapping_sub(1)).map_or(0, |last| last.end);
        let now = millis.checked_rem(period).unwrap_or(0);
        steps.find(|step| step.end > now).map_or((NONE, u32::MAX), |it| (it.picture, it.end - now))
    }
}

impl<T: Pod> List<'_, T> {
    #[inline]
    pub fn get(&self, index: u32) -> Option<T> {
        (index < self.count).then(|| self.far.item(index * size_of::<T>() as u32))
    }

    /// The dword at an offset in an item, which is quicker to read than all of it.
    #[inline]
    pub fn field(&self, index: u32, offset: usize) -> Option<u32> {
        (index < self.count).then(|| self.far.item(index * size_of::<T>() as u32 + offset as u32))
    }
}

impl<T: Pod> Iterator for List<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = self.get(0)?;
        (self.far, self.count) = (self.far.skip(size_of::<T>() as u32), self.count - 1);
        Some(item)
    }
}
