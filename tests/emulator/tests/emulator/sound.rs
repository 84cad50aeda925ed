//! The Sound Blaster and the joystick under DOS. The times here are emulated ones.

use std::fs;

use cargo_dos::emulator::{Blaster, Hardware, Run, Speed};

use crate::devices::{numbers, numbers_in};
use crate::display::{Window, wait_until};
use crate::support::{assert_same_pixels, in_bochs, in_both, in_dosbox, on_host, run_of};

fn on_a_386(what: &str, sbtype: Blaster) -> Run {
    run_of("sounds").args([what]).hardware(Hardware {
        speed: Speed::I386,
        sbtype,
        ..Hardware::default()
    })
}

#[test]
fn the_mixer_equals_its_twin() {
    assert_same_pixels("sounds", &["mix"]);
}

/// The sound can only end on time if each interrupt arrives.
#[test]
fn each_card_plays_at_its_rate_on_any_interrupt_and_channel() {
    let moved = |irq, dma| {
        let run =
            on_a_386("time", Blaster::Sb2).before(format!("CONFIG -set \"sblaster irq={irq}\""));
        let run = run.before(format!("CONFIG -set \"sblaster dma={dma}\""));
        run.before("CONFIG -set \"sblaster sbbase=240\"")
            .before(format!("SET BLASTER=A240 I{irq} D{dma}"))
    };
    let runs = [Blaster::Sb1, Blaster::Sb16].map(|card| on_a_386("time", card));
    let runs = runs.into_iter().chain([moved(5, 3), moved(10, 0)]);
    let outcomes =
        runs.map(|run| in_dosbox(&run)).chain([in_bochs(&on_a_386("time", Blaster::Sb16))]);
    for (case, outcome) in outcomes.enumerate() {
        let [has_card, _, _, playing] = numbers(outcome);
        assert!(has_card == 1 && (485..=540).contains(&playing), "{playing} ms in case {case}");
    }
}

#[test]
fn a_wrong_setting_gives_no_card_within_a_tenth_of_a_second() {
    let with = |setting| on_a_386("time", Blaster::Sb16).env("BLASTER", setting);
    let runs = ["", "A240 I7 D1", "A220 I5 D1", "A220 I7 D3"].map(with);
    let outcomes = runs.iter().map(in_dosbox).chain([in_bochs(&with("A220 I7 D1"))]);
    for (case, outcome) in outcomes.enumerate() {
        let [has_card, bios_ticks, opening, _] = numbers(outcome);
        assert!(has_card == 0 && bios_ticks <= 1 && opening < 100, "{opening} ms in case {case}");
    }
}

#[test]
fn the_card_works_once_a_wrong_setting_is_corrected() {
    let run = on_a_386("time", Blaster::Sb16).env("BLASTER", "A220 I5 D1");
    let outcome = in_dosbox(&run.after("SET BLASTER=A220 I7 D1").after(r"D:\SOUNDS time>AGAIN"));
    assert!(outcome.output.starts_with('0') && outcome.files["AGAIN"].starts_with(b"1"));
}

#[test]
fn a_module_and_two_sounds_cost_no_frame() {
    let older = [("sb1", Blaster::Sb1), ("sb2", Blaster::Sb2)];
    let older = older.map(|(name, card)| (name, in_dosbox(&on_a_386("frames", card))));
    for (emulator, outcome) in in_both(&on_a_386("frames", Blaster::Sb16)).into_iter().chain(older)
    {
        let [frame, micros] = numbers(outcome);
        assert!(micros.abs_diff(frame * 280) < frame / 2, "{micros} us in {emulator}");
    }
}

#[test]
fn a_stick_reads_the_same_at_any_speed_and_under_interrupts() {
    let folder = tempfile::tempdir().unwrap();
    let settings = "[joystick]\njoysticktype=2axis\n[autoexec]\nmount c .\nc:\n\
        cycles fixed 3000\nsounds stick>SLOW\ncycles fixed 60000\nsounds stick>FAST\nmd done\n";
    Window::open(folder.path(), "sounds", settings).wait_for("DONE");
    for speed in ["SLOW", "FAST"] {
        let [middle, moves] = numbers_in(&fs::read_to_string(folder.path().join(speed)).unwrap());
        // DOSBox's stick takes 684 us, which is 816 counts.
        assert!(middle.abs_diff(816) < 50 && moves == 0, "{middle} and {moves} when {speed}");
    }
    assert_eq!(numbers(in_bochs(&run_of("sounds").args(["stick"]))), [0, 0]);
}

/// The left channel of what DOSBox's own recorder takes, once real keys have worked its joystick.
fn recording(card: &str) -> Vec<i16> {
    const KEYS: &str = "hand_recwave \"key 114\"\njaxis_0_0- \"key 97\"\njaxis_0_1+ \"key 115\"\n\
        jbutton_0_1 \"key 98\"\n";
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("keys.map"), KEYS).unwrap();
    let settings = format!(
        "[sdl]\nmapperfile=keys.map\n[dosbox]\ncaptures=.\n[mixer]\nnosound=true\nrate=10000\n\
         [sblaster]\nsbtype={card}\n[joystick]\njoysticktype=2axis\n\
         [autoexec]\nmount c .\nc:\nsounds perform\nmd done\n"
    );
    let window = Window::open(folder, "sounds", &settings);
    window.wait_for("READY");
    window.send("mousemove 90 40 sleep 0.3 key r keydown a keydown s keydown b");
    window.wait_for("DONE");
    window.send("key r");
    let wav = || fs::read(folder.join("sounds_000.wav")).unwrap_or_default();
    wait_until("the recording's header", || wav().starts_with(b"RIFF"));
    wav()[44..]
        .as_chunks()
        .0
        .iter()
        .map(|&[low, high, _, _]| i16::from_le_bytes([low, high]))
        .collect()
}

#[test]
fn dosbox_records_the_samples_that_the_host_mixes() {
    let mixed = &on_host("sounds", &[], 1).files["PIXELS.BIN"];
    let mixed = Vec::from_iter(mixed.iter().map(|&sample| f64::from(sample) - 128.0));
    std::thread::scope(|scope| {
        for card in ["sb1", "sb2", "sb16"] {
            let mixed = &mixed;
            scope.spawn(move || {
                let heard = recording(card);
                let first = heard.iter().position(|sample| sample.abs() > 200).expect(card);
                let best = (first - 8..first + 2).map(|start| likeness(mixed, &heard[start..]));
                let best = best.fold(0.0, f64::max);
                assert!(best > 0.999, "{best} on {card}");
            });
        }
    });
}

/// The correlation, which is 1 if they differ only in loudness.
fn likeness(mixed: &[f64], heard: &[i16]) -> f64 {
    let heard = Vec::from_iter(heard[..mixed.len()].iter().map(|&sample| f64::from(sample)));
    let dot = |left: &[f64], right: &[f64]| left.iter().zip(right).map(|(a, b)| a * b).sum::<f64>();
    dot(mixed, &heard) / (dot(mixed, mixed) * dot(&heard, &heard)).sqrt()
}
