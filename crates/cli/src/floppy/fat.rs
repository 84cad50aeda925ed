//! FAT volumes in memory.

use std::io::{self, Cursor, Write};

use fatfs::{FileSystem, FormatVolumeOptions, FsOptions};

pub type Volume<'a> = FileSystem<Cursor<&'a mut [u8]>>;

pub fn open(bytes: &mut [u8]) -> io::Result<Volume<'_>> {
    FileSystem::new(Cursor::new(bytes), FsOptions::new())
}

pub fn format(bytes: &mut [u8], options: FormatVolumeOptions) -> io::Result<Volume<'_>> {
    fatfs::format_volume(Cursor::new(&mut *bytes), options)?;
    open(bytes)
}

/// Writes a file, and any folders on its path, whose names are separated by `/`.
pub fn write(volume: &Volume, path: &str, contents: &[u8]) -> io::Result<()> {
    for (end, _) in path.match_indices('/') {
        volume.root_dir().create_dir(&path[..end])?;
    }
    let mut file = volume.root_dir().create_file(path)?;
    file.truncate()?;
    file.write_all(contents)?;
    file.flush()
}
