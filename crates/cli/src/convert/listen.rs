//! A WAV file of a sound or a module as a program plays it: loaded from a pack, through the mixer.

use std::io::Cursor;

use anyhow::{Context, Result, bail};
use blit13::pc::sound::{Module, Sound};
use blit13::prelude::*;
use blit13::simulator::Simulator;
use blit13_import::{Art, AudioKind, Content};
use waveadapter::{SampleFormat, WavSpec, WavWriter};

const PACK: &str = "PREVIEW.PAK";

/// The first sound or module, played once. A module is mixed at `rate`, and a sound at its own.
pub fn render(art: &Art, rate: u16) -> Result<Vec<u8>> {
    let playable = art.assets.iter().find_map(|asset| match &asset.content {
        Content::Audio(audio) if !matches!(audio.kind, AudioKind::Music { .. }) => {
            Some((asset, audio))
        }
        _ => None,
    });
    let Some((asset, audio)) = playable else {
        bail!(
            "only a WAV or MOD file has a preview to hear: name one, or end the preview's name in .png"
        );
    };
    let mut asset = asset.clone();
    asset.name = "FIRST".into();
    let mut alone = art.clone();
    alone.assets = vec![asset];
    let pack = alone.to_pack()?;
    let rate = if let AudioKind::Sound { rate } = audio.kind { rate } else { rate }.max(8000);

    let mut played = None;
    let run = Simulator::new().free_memory(1 << 30).file(PACK, pack).play(|pc| {
        let (mut pack, mut renderer) =
            (Pack::open(&pc.files, PACK)?, pc.sound.blaster.renderer(rate)?);
        let (module, sound): (Module, Sound);
        if audio.kind == AudioKind::Module {
            module = pack.load("FIRST")?;
            renderer.mixer.play_music(&module);
        } else {
            sound = pack.load("FIRST")?;
            renderer.mixer.play(&sound);
        }
        let length = (audio.seconds * f64::from(rate)).round() as usize;
        played = Some(Vec::from_iter(
            std::iter::repeat_with(|| renderer.next_block()).flatten().take(length),
        ));
        Ok(())
    });
    let samples = played.with_context(|| format!("cannot preview it: {}", run.output.trim()))?;

    let mut wav = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut wav, WavSpec::new(1, rate.into(), SampleFormat::U8))?;
    writer.write_raw_interleaved(&samples)?;
    writer.finalize()?;
    Ok(wav.into_inner())
}
