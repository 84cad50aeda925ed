//! The report of where memory goes.

use cargo_dos::pack::Sizes;

use crate::elf::{Elf, RET, assert_mentions};

const NOP: u8 = 0x90;

/// Whether it fits, and its report with single spaces.
fn measure(elf: &Elf, top: usize) -> (bool, String) {
    let sizes = Sizes::of(&elf.bytes()).unwrap();
    let report = sizes.report("GAME.EXE", top);
    (sizes.fits(), report.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[test]
fn the_largest_functions_and_their_causes_are_named() {
    let mut elf = Elf::starting_with(RET);
    elf.function("core::slice::sort::stable::drift", None).code(&[NOP; 300]);
    elf.function("game::step", None).code(&[NOP; 700]);
    elf.function("__addsf3", None).code(&[NOP; 50]);
    elf.function("<f32 as core::fmt::Display>::fmt", None).code(&[NOP; 20]);
    (elf.data, elf.bss, elf.far) = (vec![1; 100], 28, vec![2; 4000]);
    let (fits, report) = measure(&elf, 2);
    assert!(fits);
    assert_mentions(&report, &["code 1072 65536 1%", "data 128 48128", "far 4000"]);
    assert_mentions(
        &report,
        &["functions 700 game::step 300 core::slice::sort::stable::drift Usual"],
    );
    assert_mentions(&report, &["70 floats: use", "300 sorting: write", " 0 collections 0 panic"]);
}

#[test]
fn a_program_that_is_too_large_to_pack_is_measured_too() {
    let (fits, report) = measure(&Elf::starting_with(&[NOP; 66_000]), 1);
    assert!(!fits);
    assert_mentions(&report, &["code 66000 65536 100% 464 over", "66000 _start"]);
}
