//! Sounds, modules and music for the AdLib.

use blit13_formats::pack::{Kind, Record};
use quote::quote;

use super::{Colours, Contents, FileKind, Input, Output, counted, only};
use crate::art::Content;
use crate::audio::{Audio, AudioKind, protracker, vgm, wav};
use crate::error::{Result, refuse};
use crate::options::{Options, Subject};
use crate::rust::{Definition, Far};

pub const SOUNDS: FileKind = FileKind {
    extensions: &["wav"],
    subject: Subject::Sound,
    read: |files, path, options| Ok(Box::new(wav::read(&files.bytes(path)?, options.rate())?)),
};

/// Those that are not MOD files get an error that says what to do.
pub const MODULES: FileKind = FileKind {
    extensions: &["mod", "xm", "s3m", "it"],
    subject: Subject::Music,
    read: |files, path, _| Ok(Box::new(protracker::read(&files.bytes(path)?)?)),
};

pub const MUSIC: FileKind = FileKind {
    extensions: &["vgm", "vgz"],
    subject: Subject::Music,
    read: |files, path, _| Ok(Box::new(vgm::read(&files.bytes(path)?)?)),
};

pub const UNREAD: FileKind = FileKind {
    extensions: &["mp3", "ogg", "flac", "aif", "aiff", "mid", "fur"],
    subject: Subject::Sound,
    read: |_, _, _| refuse!("this kind of sound is not read. Export it as WAV, MOD or VGM."),
};

impl Input for Audio {
    fn finish(&self, _: &Options, _: &mut Colours) -> Result<Contents> {
        Ok(only(Content::Audio(self.clone())))
    }
}

impl Output for Audio {
    fn to_rust(&self, far: &mut Far) -> Result<Definition> {
        let bytes = far.embed(self.bytes.clone());
        Ok(match self.kind {
            AudioKind::Sound { rate } => {
                Definition::call(quote!(pc::sound::Sound), quote!(embedded(#bytes, #rate)))
            }
            AudioKind::Module => {
                Definition::call(quote!(pc::sound::Module), quote!(embedded(#bytes)))
            }
            // The AdLib takes its music by value.
            AudioKind::Music { loop_command } => {
                Definition::call(quote!(pc::sound::Music), quote!(converted(#bytes, #loop_command)))
                    .constant()
            }
        })
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        let (kind, head) = match self.kind {
            AudioKind::Sound { rate } => (Kind::Sound, rate.to_le_bytes().to_vec()),
            AudioKind::Module => (Kind::Module, Vec::new()),
            AudioKind::Music { loop_command } => (Kind::Music, loop_command.to_le_bytes().to_vec()),
        };
        Ok((Record::new(kind), [&head[..], &self.bytes].concat()))
    }

    fn describe(&self) -> String {
        let what = match self.kind {
            AudioKind::Sound { rate } => format!("a sound at {rate} Hz"),
            AudioKind::Module => {
                format!("a module of {}", counted(self.bytes[0].into(), "channel"))
            }
            AudioKind::Music { .. } => "music for the AdLib".into(),
        };
        format!(
            "{what}, which lasts {:.2} seconds and takes {} bytes",
            self.seconds,
            self.bytes.len()
        )
    }
}
