//! FAT volumes in memory.

use std::io::{self, Cursor, Write};

use fatfs::{Date, DateTime, FileSystem, FormatVolumeOptions, FsOptions, Time, TimeProvider};

/// Dates every file at the start of DOS's calendar, so that images repeat exactly.
#[derive(Debug)]
struct Epoch;

impl TimeProvider for Epoch {
    fn get_current_date(&self) -> Date {
        Date { year: 1980, month: 1, day: 1 }
    }

    fn get_current_date_time(&self) -> DateTime {
        DateTime {
            date: self.get_current_date(),
            time: Time { hour: 0, min: 0, sec: 0, millis: 0 },
        }
    }
}

pub type Volume<'a> = FileSystem<Cursor<&'a mut [u8]>>;

pub fn open(bytes: &mut [u8]) -> io::Result<Volume<'_>> {
    FileSystem::new(Cursor::new(bytes), FsOptions::new().time_provider(&Epoch))
}

pub fn format(bytes: &mut [u8], options: FormatVolumeOptions) -> io::Result<Volume<'_>> {
    fatfs::format_volume(Cursor::new(&mut *bytes), options)?;
    open(bytes)
}

/// Writes a file, and any folders on its path, whose names are separated by `/`.
/// A path that ends with `/` makes only the folders.
pub fn write(volume: &Volume, path: &str, contents: &[u8]) -> io::Result<()> {
    for (end, _) in path.match_indices('/') {
        volume.root_dir().create_dir(&path[..end])?;
    }
    if path.ends_with('/') {
        return Ok(());
    }
    let mut file = volume.root_dir().create_file(path)?;
    file.truncate()?;
    file.write_all(contents)?;
    file.flush()
}
