//! The report of where memory goes.

use cargo_dos::pack::Sizes;

use crate::elf::{Elf, NOP, RET, assert_mentions};

/// Why it cannot be built, and its report with single spaces.
fn measure(elf: &Elf, top: usize) -> (Option<String>, String) {
    let sizes = Sizes::of(&elf.bytes(), &elf.options).unwrap();
    let report = sizes.report("GAME.EXE", top);
    (sizes.refusal().map(String::from), report.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[test]
fn the_largest_functions_and_their_causes_are_named() {
    let mut elf = Elf::starting_with(RET);
    elf.function("core::slice::sort::stable::drift", None).code(&[NOP; 300]);
    elf.function("game::step", None).code(&[NOP; 700]);
    elf.function("__addsf3", None).code(&[NOP; 50]);
    elf.function("<f32 as core::fmt::Display>::fmt", None).code(&[NOP; 20]);
    elf.data(&[1; 100]);
    (elf.bss, elf.far, elf.extra_symbol) = (28, vec![2; 4000], Some("__blit13_screen_buffer"));
    let (refusal, report) = measure(&elf, 2);
    assert_eq!(refusal, None);
    assert_mentions(
        &report,
        &["code 1072 in 1 segment far 4000", "screen 64000", "data 128 63472"],
    );
    assert_mentions(&report, &["total 134880 614400 21%", "DOS must have 132 KiB free"]);
    assert_mentions(&report, &["them 700 game::step 300 core::slice::sort::stable::drift Deepest"]);
    assert_mentions(&report, &["70 floats: use", "300 sorting: write", " 0 collections 0 panic"]);
}

#[test]
fn a_program_that_is_too_large_is_measured_with_the_figures_of_a_build() {
    let mut elf = Elf::starting_with(&[0x66, 0x0F, 0xC8]);
    elf.far = vec![1; 560_000];
    let (refusal, report) = measure(&elf, 1);
    assert_eq!(refusal, Some(elf.refusal()));
    assert_mentions(&elf.refusal(), &["625808 bytes", "16 of code", "11408 more"]);
    assert_mentions(&report, &["code 16 ", "total 625808 614400 101% 11408 over"]);

    let elf = Elf::starting_with(&[NOP; 66_000]);
    let (refusal, report) = measure(&elf, 1);
    assert_eq!(refusal, Some(elf.refusal()));
    assert_mentions(&report, &["code 66000", "66000 _start"]);
}

/// A program with a call through a pointer, and two functions behind pointers that make one too.
fn with_pointers(frame: u64) -> Elf {
    const CALL_EAX: &[u8] = &[0x66, 0xFF, 0xD0];
    let mut elf = Elf::default();
    elf.function("_start", Some(20)).code(CALL_EAX);
    for name in ["first", "second"] {
        elf.function(name, Some(frame)).code(CALL_EAX).code(RET).pointer(name, 0);
    }
    elf
}

#[test]
fn the_parts_of_the_near_segment_add_up_and_are_those_of_a_build() {
    for (frame, setting) in [(100, None), (40_000, None), (100, Some(5000))] {
        let mut elf = with_pointers(frame);
        elf.options.stack = setting;
        let (usage, report) = (elf.packed().usage, measure(&elf, 0).1);
        let words = Vec::from_iter(report.split(' '));
        let figure = |row: &str, column: usize| -> usize {
            words[words.iter().position(|&word| word == row).unwrap() + column].parse().unwrap()
        };
        let [data, stack, heap, reserve] =
            ["data", "stack", "heap", "reserve"].map(|row| figure(row, 1));
        assert_eq!((data, stack, heap), (usage.data, usage.stack_share, usage.heap));
        assert_eq!(data + stack + heap + reserve, figure("near", 1));
        assert_eq!(stack + heap, figure("stack", 2));
        assert_mentions(&usage.to_string(), &[&format!(" {stack} stack")]);
    }
}

#[test]
fn a_chain_through_pointers_is_shown_as_an_estimate() {
    let report = |frame| measure(&with_pointers(frame), 1).1;
    assert!(!report(100).contains("might take"));
    assert_mentions(&report(10_000), &["might take 20032 bytes of stack. That is an estimate"]);
    assert_mentions(&report(40_000), &["more stack than there is", "Estimated chain through"]);
}
