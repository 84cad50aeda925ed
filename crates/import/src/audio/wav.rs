//! WAV files, as one channel of signed bytes at the mixer's rate.

use std::io::Cursor;
use std::ops::RangeInclusive;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, WindowFunction};
use waveadapter::WavReader;

use super::{Audio, AudioKind, check_size};
use crate::error::{Error, Result, refuse};

const RATES: RangeInclusive<usize> = 1000..=384_000;
/// A program that writes to a pipe cannot know the length, and gives one of about this or more.
const UNKNOWN_LENGTH: u64 = 0x7FFF_0000;

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::damaged("WAV", cause)
}

pub fn read(file: &[u8], rate: u16) -> Result<Audio> {
    let mut reader = WavReader::new(Cursor::new(file)).map_err(damaged)?;
    let (channels, own_rate) = (reader.channels(), reader.sample_rate());
    if reader.sample_format().is_none() {
        refuse!("its samples are compressed, or of a rare kind. Export it as 16-bit PCM.");
    }
    if channels == 0 || !RATES.contains(&own_rate) {
        return Err(damaged(format_args!("it claims {channels} channels at {own_rate} Hz")));
    }
    let params = reader.params();
    let in_file = (file.len() as u64).saturating_sub(params.data_offset);
    if (in_file + 1..UNKNOWN_LENGTH).contains(&params.data_length) {
        let missing = params.data_length - in_file;
        return Err(damaged(format_args!("it is cut short by {missing} bytes")));
    }
    let frames = in_file.min(params.data_length) as usize / params.frame_bytes().max(1);
    let length = (frames as u64 * u64::from(rate)).div_ceil(own_rate as u64) as usize;
    check_size(length, "Shorten it, or give it a lower `rate`")?;
    if length == 0 {
        refuse!("it has no samples. Export it again.");
    }

    let all = reader.read_all_to_float::<f32>().map_err(damaged)?.take_data();
    if !all.iter().all(|sample| sample.is_finite()) {
        return Err(damaged("some of its samples are not numbers"));
    }
    let mean = |frame: &[f32]| frame.iter().sum::<f32>() / channels as f32;
    let mut samples = Vec::from_iter(all.chunks_exact(channels).map(mean));
    if own_rate != usize::from(rate) {
        samples = resample(&samples, f64::from(rate) / own_rate as f64).map_err(damaged)?;
    }
    // The cast saturates.
    let bytes =
        samples.iter().take(length).map(|sample| ((sample * 128.0).round() as i8).cast_unsigned());
    let seconds = length as f64 / f64::from(rate);
    Ok(Audio { kind: AudioKind::Sound { rate }, bytes: bytes.collect(), seconds })
}

fn resample(
    samples: &[f32],
    ratio: f64,
) -> std::result::Result<Vec<f32>, Box<dyn std::error::Error>> {
    // The filter spans as many of the result's samples whatever the ratio, so it is as sharp.
    let taps = ((48.0 / ratio.min(1.0)) as usize).next_multiple_of(16);
    let filter = SincInterpolationParameters::new(taps, WindowFunction::Blackman);
    let mut resampler = Async::new_sinc(ratio, 1.0, &filter, 1024, 1, FixedAsync::Input)?;
    let input = InterleavedSlice::new(samples, 1, samples.len())?;
    Ok(resampler.process_all(&input, samples.len(), None)?.take_data())
}
