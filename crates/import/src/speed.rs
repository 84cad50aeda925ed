//! About how long a sprite takes to draw in each form.
//!
//! The figures are DOSBox's cycles, fitted to the benchmark's rows for `sprite`, `rle` and `keyed`.
//! They only put the budget's steps in order, so they need not be exact.

use blit13_formats::Image;
use blit13_formats::compiled::PITCH;
use blit13_formats::form::Form;

/// What the time depends on.
#[derive(Clone, Copy, Default)]
pub struct Outline {
    width: f64,
    rows: f64,
    /// The pixels that show.
    shown: f64,
    runs: f64,
}

impl Outline {
    pub fn of(image: &Image<&[u8]>) -> Self {
        let (width, rows) = (image.width.into(), image.height.into());
        let mut outline = Self { width, rows, ..Self::default() };
        for row in image.bytes.chunks(image.pitch.into()).take(image.height.into()) {
            let runs = row[..image.width.into()].split(|&pixel| pixel == 0);
            for run in runs.filter(|run| !run.is_empty()) {
                outline.shown += run.len() as f64;
                outline.runs += 1.0;
            }
        }
        outline
    }

    /// The mean of a draw anywhere across the screen.
    pub fn cycles(&self, form: Form) -> f64 {
        let Self { width, rows, shown, runs } = *self;
        let (code, cut_runs) = (shown / 4.0 + runs, shown / 8.0 + runs * 15.0);
        let keyed = width * rows / 2.0 + rows * 4.0 + shown * 0.75 + runs * 18.0;
        let (whole, cut_at_a_side) = match form {
            Form::Compiled => (code, shown / 4.0 + runs * 3.0),
            Form::CompiledRows => (code, cut_runs),
            Form::Rle => (shown / 4.0 + runs * 7.0, cut_runs),
            Form::Keyed => (keyed, (keyed * 0.7).max(cut_runs)),
        };
        let share_cut = (2.0 * width / (f64::from(PITCH) + width)).min(1.0);
        whole * (1.0 - share_cut) + cut_at_a_side * share_cut
    }
}
