//! The platform game under DOS.

use crate::play::{Play, script_at};
use crate::support::{in_both, run_of};

#[test]
fn a_script_plays_it_to_the_end_with_the_same_frames_and_save_everywhere() {
    let script = script_at("examples/platformer/tests/to-the-end.txt");
    let frames = (30..script.frames()).step_by(70);
    let outcome = Play::of("platformer", script, frames).assert_same_everywhere();
    assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
    // The file starts with the score, the lantern and then the count of stages that are cleared.
    let save = &outcome.files["FOXFIRE.SAV"];
    assert!(save[6] == 2 && save.windows(5).any(|name| name == b"EMBER"));
}

#[test]
fn it_can_time_its_own_busiest_scene() {
    for (emulator, outcome) in in_both(&run_of("platformer").args(["-B"])) {
        let figure = outcome.output.strip_prefix("The slowest frame took ");
        let micros = figure.and_then(|text| text.split(' ').next()?.parse::<u32>().ok());
        assert!(micros > Some(0) && outcome.exit_code == 0, "{emulator}: {}", outcome.output);
    }
}
