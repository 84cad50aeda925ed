//! The devices under DOS. The clock is emulated, so the times here do not depend on the host's.

use std::fs;
use std::time::Duration;

use cargo_dos::emulator::{Emulator, Hardware, Outcome, Run, Speed};

use crate::display::Window;
use crate::support::{assert_same_pixels, bochs, in_both, in_dosbox, run_of};

pub fn numbers<const COUNT: usize>(outcome: Outcome) -> [u32; COUNT] {
    numbers_in(&outcome.output)
}

pub fn numbers_in<const COUNT: usize>(output: &str) -> [u32; COUNT] {
    let numbers =
        output.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<_>>>();
    numbers.and_then(|numbers| numbers.try_into().ok()).unwrap_or_else(|| panic!("{output}"))
}

fn at_speed(device: &str, cycles: u32) -> Run {
    run_of("devices")
        .args([device])
        .hardware(Hardware { speed: Speed(cycles), ..Hardware::default() })
}

#[test]
fn a_fast_timer_keeps_its_rate_and_the_time_of_day() {
    // 210 frames are 2,996 ms, or 54.6 BIOS ticks. In Bochs they come at exactly 70 Hz.
    let outcomes = in_both(&at_speed("timer", 25_000));
    for ((_, outcome), expected) in outcomes.into_iter().zip([2996, 3000]) {
        let [ticks, hooked, milliseconds, longest_step, bios_ticks] = numbers(outcome);
        assert!(
            ticks.abs_diff(expected) <= 2 && milliseconds.abs_diff(expected) <= 2,
            "{ticks} {milliseconds}"
        );
        assert!(hooked.abs_diff(ticks) <= 1 && longest_step < 200, "{hooked} {longest_step}");
        assert!((53..=56).contains(&bios_ticks), "{bios_ticks}");
    }
}

#[test]
fn a_paced_game_takes_as_long_on_a_386_as_on_a_pentium() {
    let [slow_frames, slow] = numbers(in_dosbox(&at_speed("pace", 8000)));
    let [fast_frames, fast] = numbers(in_dosbox(&at_speed("pace", 100_000)));
    assert!(slow_frames < 80 && fast_frames == 140, "{slow_frames} {fast_frames}");
    assert!(slow.abs_diff(2000) < 60 && fast.abs_diff(2000) < 60, "{slow} {fast}");
}

#[test]
fn a_card_whose_frames_are_a_little_long_adds_no_step() {
    assert_eq!(numbers(bochs().run_headless(&at_speed("drift", 2000)).unwrap()), [0]);
}

/// DOSBox's reads of a port come in bursts, which are longer the faster it runs.
#[test]
fn no_wait_for_a_frame_ends_early_on_a_fast_machine() {
    assert_eq!(in_dosbox(&run_of("retraces").args(["13h", "1000", "1"])).output, "0\n");
}

#[test]
fn no_interrupt_costs_a_frame() {
    let hardware = Hardware { speed: Speed::I386, ..Hardware::default() };
    let cases = [
        ("13h", 560, 250),
        ("13h", 5000, 30),
        ("13h", 140, 3000),
        ("13h", 70, 5000),
        ("13h", 0, 1100),
        ("vesa", 280, 1100),
        ("vesa", 140, 3000),
    ];
    for (screen, rate, micros) in cases {
        let args = [screen.to_owned(), rate.to_string(), micros.to_string()];
        let run = run_of("retraces").args(args).hardware(hardware);
        for outcome in [in_dosbox(&run), bochs().run_headless(&run).unwrap()] {
            let lost: i32 = outcome.output.trim().parse().expect(&outcome.output);
            // With no clock, the time is known only to a BIOS tick.
            let most = if rate == 0 { 3 } else { 0 };
            assert!(lost.abs() <= most, "{lost} frames in {screen}, at {rate} Hz and {micros} us");
        }
    }
}

/// Bochs's modes say that they may lack the ports.
#[test]
fn a_vesa_mode_with_no_vga_ports_waits_through_the_bios() {
    let run = run_of("devices").args(["no-ports"]).time_limit(Duration::from_secs(30));
    assert_eq!(numbers(bochs().run_headless(&run).unwrap()), [3]);
}

#[test]
fn devices_that_were_forgotten_work_when_they_are_opened_again() {
    for (emulator, outcome) in in_both(&run_of("devices").args(["forget"])) {
        let [bios_ticks, ticks] = numbers(outcome);
        assert!((17..=20).contains(&bios_ticks), "{bios_ticks} in {emulator}");
        assert!((995..=1001).contains(&ticks), "{ticks} in {emulator}");
    }
}

#[test]
fn a_program_that_panics_leaves_its_last_frame() {
    for screen in ["panic", "panic-vesa"] {
        for (emulator, outcome) in in_both(&run_of("devices").args([screen]).screenshot_after(70)) {
            assert!(outcome.exit_code == 101 && outcome.output.ends_with("out of luck\n"));
            let picture = outcome.screenshot.unwrap_or_else(|| panic!("{screen} in {emulator}"));
            let lit = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 != [0; 3]);
            assert!(lit.map(|(x, y, _)| (x, y)).eq((0..20).map(|x| (x, 190))));
        }
    }
}

#[test]
fn music_reaches_the_chip_on_time() {
    let wait_half_a_second = [0, 0, 24, 1];
    let start_timer = [2, 0xFF, 0, 0, 4, 0x21, 0, 0];
    let run = at_speed("music", 25_000)
        .file("TIMER.IMF", [&wait_half_a_second[..], &start_timer].concat());
    let [milliseconds, is_playing] = numbers(in_dosbox(&run));
    assert!(milliseconds.abs_diff(500) <= 4 && is_playing == 0, "{milliseconds}");
}

#[test]
fn numbers_the_heap_and_files_match_the_host() {
    assert_same_pixels("devices", &[]);
}

#[test]
fn fills_and_copies_of_near_memory_match_the_host() {
    assert_same_pixels("devices", &["copies"]);
}

#[test]
fn real_keys_and_clicks_arrive_and_the_prompt_works_afterwards() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let window =
        Window::open(folder, "devices", "[autoexec]\nmount c .\nc:\ndevices input\nmd done\n");
    let send = |events| window.send(events);

    window.wait_for("READY");
    send(
        "sleep 1 mousemove 90 40 sleep 0.3 mousemove 100 50 sleep 0.3 mousedown 1 sleep 0.1 mouseup 1 sleep 0.3",
    );
    send("key --delay 300 Left Control_R h shift+i");
    send("key Escape");
    window.wait_for("DONE");
    assert_eq!(fs::read_to_string(folder.join("INPUT.LOG")).unwrap(), "<100,50><left><ctrl>hI");

    send("sleep 0.5 key --delay 100 m d space o k Return");
    window.wait_for("OK");
}
