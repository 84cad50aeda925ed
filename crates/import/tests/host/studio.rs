//! A folder of files to convert, and ways to look at the result.

use std::fs;
use std::path::Path;

use blit13_import::{Art, Content, Pictures, Set};
use tempfile::TempDir;

pub type Rgb = [u8; 3];

pub const BLACK: Rgb = [0, 0, 0];
pub const RED: Rgb = [255, 0, 0];
pub const GREEN: Rgb = [0, 255, 0];
pub const BLUE: Rgb = [0, 0, 255];
pub const MAGENTA: Rgb = [255, 0, 255];

pub struct Studio(TempDir);

impl Studio {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let studio = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, bytes)| fs::write(studio.path().join(name), bytes).unwrap());
        studio
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn try_convert(&self, list: &str) -> blit13_import::Result<Art> {
        let (path, mut set) = (self.path().join("set.art"), Set::default());
        fs::write(&path, list).unwrap();
        set.add_file(&path)?;
        set.convert(Path::new(""))
    }

    #[track_caller]
    pub fn convert(&self, list: &str) -> Art {
        self.try_convert(list).unwrap()
    }

    #[track_caller]
    pub fn assert_refuses(&self, list: &str, words: &[&str]) {
        let error = self.try_convert(list).and_then(|art| art.to_pack()).unwrap_err().to_string();
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }
}

#[track_caller]
pub fn content<'a>(art: &'a Art, name: &str) -> &'a Content {
    &art.assets.iter().find(|asset| asset.name == name).unwrap().content
}

#[track_caller]
pub fn pictures<'a>(art: &'a Art, name: &str) -> &'a Pictures {
    let Content::Pictures(pictures) = content(art, name) else { panic!("{name} is no picture") };
    pictures
}

/// The pixels of each frame in turn, with -1 where they are transparent.
pub fn indices(art: &Art, name: &str) -> Vec<i32> {
    pictures(art, name).frames.concat().iter().map(|pixel| pixel.map_or(-1, i32::from)).collect()
}

pub fn colours(art: &Art, name: &str) -> Vec<Option<Rgb>> {
    let colour = |index: u16| art.palette[usize::from(index)];
    pictures(art, name).frames.concat().iter().map(|pixel| pixel.map(colour)).collect()
}

/// Colours that all differ on the VGA, starting with black.
pub fn distinct(count: usize) -> Vec<Rgb> {
    let level = |level: usize| (level << 2 | level >> 4) as u8;
    (0..count).map(|n| [n % 16 * 4, n / 16 % 16 * 4, n / 256 * 4].map(level)).collect()
}
