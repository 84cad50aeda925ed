use blit13::simulator::Simulator;

use super::*;

#[test]
fn once_it_has_opened_no_frame_takes_the_bus_more_than_16_000_times() {
    let run = Simulator::new().key(TIMED_FRAMES.into(), Key::Escape).play(scroller);
    let frames = run.bus_cycles.range(u32::from(OPENING_FRAMES) + 1..);
    assert_eq!(frames.clone().count(), usize::from(TIMED_FRAMES - OPENING_FRAMES));
    let (least, most) = (frames.clone().map(|it| it.1).min(), frames.map(|it| it.1).max());
    println!("From {least:?} to {most:?} bus cycles a frame.");
    assert!(least > Some(&5000) && most <= Some(&16_000), "{least:?} to {most:?}");
}
