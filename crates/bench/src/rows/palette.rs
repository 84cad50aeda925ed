//! Changing the palette, and the calls that wait for the retrace.

use core::array;
use core::hint::black_box;

use blit13::prelude::*;

use crate::bench::{Bench, Figures, Time};
use crate::sys::textbook::palette::{MIX_PALETTES, SET_PALETTE};
use crate::sys::{Frame, Job, Routine};

const BYTES: u16 = 768;
const ONCE: &[Point] = &[Point::ZERO];

/// Adds the rows. DOSBox charges a port by the microsecond, so some of them grow with its speed.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let screen = &mut pc.video.mode13h(&Palette::VGA)?;
    let job = &mut Job::new(Size::default(), 2 * BYTES, BYTES)?;
    let (mut from, mut mixed) = (Palette::BLACK, Palette::BLACK);
    from.0.fill_with(|| {
        let [red, green, blue, _] = bench.random.bits().to_le_bytes();
        Rgb(red, green, blue)
    });
    job.pixels.write(0, bytes(&from).as_flattened());
    job.pixels.write(BYTES, bytes(&Palette::VGA).as_flattened());

    job.run(SET_PALETTE, Frame::SCREEN, Point::ZERO);
    mixed.0 = array::from_fn(|index| screen.colour(Index(index as u8)));
    screen.set_palette(&Palette::BLACK);
    screen.set_palette(&from);
    let differs = (0..=255).any(|index| screen.colour(Index(index)) != mixed.0[usize::from(index)]);
    compare(bench, ("set-palette", differs), &mut |_| screen.set_palette(&from), job, SET_PALETTE);

    job.args[0] = 256 * 3 / 7;
    job.run(MIX_PALETTES, Frame::SCREEN, Point::ZERO);
    let mix = |mixed: &mut Palette| mixed.mix(&from, &Palette::VGA, black_box(3), black_box(7));
    mix(&mut mixed);
    let differs = !job.work.holds(0, bytes(&mixed).as_flattened());
    compare(bench, ("mix-palettes", differs), &mut |_| mix(&mut mixed), job, MIX_PALETTES);
    let cycle = &mut |_| black_box(&mut mixed).cycle(Index(0)..=Index(255), black_box(1));
    bench.time_alone(format_args!("cycle-palette"), ONCE, cycle);

    let mut add = |name, call: &dyn Fn(&mut Screen)| past_retrace(bench, screen, name, call);
    add("present/nothing", &|screen| _ = screen.frame().present());
    add("present-with-colours", &|screen| {
        _ = screen.frame().present_with_colours(Index(0), &from.0)
    });
    add("set-colours", &|screen| screen.set_colours_at_retrace(Index(0), &from.0));
    add("fade-to/1-frame", &|screen| screen.fade_to(&from, 1));
    Ok(())
}

fn bytes(palette: &Palette) -> [[u8; 3]; 256] {
    array::from_fn(|index| {
        let Rgb(red, green, blue) = palette.0[index];
        [red, green, blue]
    })
}

fn compare(
    bench: &mut Bench,
    (name, differs): (&str, bool),
    call: &mut dyn FnMut(Point),
    job: &mut Job,
    routine: Routine,
) {
    let name = format_args!("{name}");
    if bench.wants(name) {
        let library = bench.time(ONCE, call);
        let baseline = bench.time(ONCE, &mut |at| _ = job.run(routine, Frame::SCREEN, at));
        bench.record(name, Figures { library, baseline, differs, ..Figures::default() });
    }
}

/// Adds the time by which a call that starts at one retrace outlasts the next.
fn past_retrace(bench: &mut Bench, screen: &mut Screen, name: &str, call: &dyn Fn(&mut Screen)) {
    let name = format_args!("{name}/past-retrace");
    if !bench.wants(name) {
        return;
    }
    // A clock that cannot be read at once starts late, so the longest of a few is the true time.
    let mut longest = |call: &dyn Fn(&mut Screen)| {
        let times = (0..3).map(|_| {
            screen.wait_for_retrace();
            bench.time_once(&mut || call(screen))
        });
        times.max().flatten()
    };
    let times = longest(call).zip(longest(&|screen| screen.wait_for_retrace()));
    let library = times.map(|(whole, frame)| Time(whole.0.saturating_sub(frame.0)));
    bench.record(name, Figures { library, ..Figures::default() });
}
