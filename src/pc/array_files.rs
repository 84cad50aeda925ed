//! Far arrays to and from files, as the bytes that they have in memory.

use core::ops::RangeBounds;

use super::File;
use crate::error::{Error, ErrorKind};
use crate::far::{FarArray, Pod};

impl File {
    /// Reads the rest of the file into a new array.
    ///
    /// # Errors
    /// If that is not a whole number of items, or there is no room for it.
    pub fn read_array<T: Pod>(&mut self) -> Result<FarArray<T>, Error> {
        let bytes = self.bytes_left()? as usize;
        if !bytes.is_multiple_of(size_of::<T>()) {
            let text =
                "@ ends part of the way through an item. It is cut short, or of another type.";
            return Err(self.error(ErrorKind::BadInput, text));
        }
        let mut array = FarArray::uncleared(bytes / size_of::<T>())?;
        self.read_items(&mut array, ..).map(|()| array)
    }

    /// Replaces a range of an array with the next items in the file. It is an error if the file
    /// ends first.
    pub fn read_items<T: Pod>(
        &mut self,
        array: &mut FarArray<T>,
        range: impl RangeBounds<usize>,
    ) -> Result<(), Error> {
        let (mut target, at, bytes) = array.target(range);
        self.read_far(&mut target, at, bytes)
    }

    /// Writes a range of an array.
    pub fn write_items<T: Pod>(
        &mut self,
        array: &FarArray<T>,
        range: impl RangeBounds<usize>,
    ) -> Result<(), Error> {
        let (far, bytes) = array.far(range);
        self.write_far(far, bytes)
    }
}
