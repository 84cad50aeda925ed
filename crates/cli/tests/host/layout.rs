//! The executable's header and the limits of memory.

use crate::elf::{Elf, GUARD_START, RET, STACK_TOP, assert_mentions, header_word, segment};

const LAST_PAGE: usize = 0x02;
const PAGES: usize = 0x04;
const RELOCATIONS: usize = 0x06;
const LEAST_EXTRA: usize = 0x0A;
const MOST_EXTRA: usize = 0x0C;
const SS: usize = 0x0E;
const SP: usize = 0x10;
const IP: usize = 0x14;
pub const CS: usize = 0x16;
const NOP: u8 = 0x90;

#[test]
fn far_code_and_data_each_start_on_a_paragraph() {
    let mut elf = Elf::default();
    elf.function("first", None).code(RET).function("_start", None).code(&[NOP; 15]);
    elf.far = vec![0xFA; 33];
    elf.data = vec![0xDA; 20];
    let exe = elf.packed().exe;

    assert_eq!(&exe[..2], b"MZ");
    assert_eq!([CS, IP, SS, SP, RELOCATIONS].map(|at| header_word(&exe, at)), [3, 2, 5, 0, 0]);
    assert!(exe[32..].starts_with(&elf.far));
    assert!(segment(&exe, CS).starts_with(&[0x66, 0xC3, NOP]));
    assert!(segment(&exe, SS).starts_with(&elf.data));
}

#[test]
fn dos_grants_exactly_the_whole_near_segment() {
    for size in [0, 1, 16, 1000, GUARD_START - STACK_TOP] {
        let mut elf = Elf::starting_with(RET);
        elf.data = vec![1; size];
        let exe = elf.packed().exe;
        assert_eq!(segment(&exe, SS).len() + header_word(&exe, LEAST_EXTRA) * 16, 0x1_0000);
        assert_eq!(header_word(&exe, MOST_EXTRA), header_word(&exe, LEAST_EXTRA));
    }
}

#[test]
fn a_full_last_page_is_written_as_zero() {
    for (code, expected) in [(464, [496, 1]), (480, [0, 1]), (481, [16, 2])] {
        let exe = Elf::starting_with(&vec![NOP; code]).packed().exe;
        assert_eq!([LAST_PAGE, PAGES].map(|at| header_word(&exe, at)), expected);
    }
}

#[test]
fn code_may_fill_its_segment_and_no_more() {
    let mut elf = Elf::starting_with(&vec![NOP; 0x1_0000]);
    assert_eq!(elf.packed().usage.code, 0x1_0000);
    assert_mentions(&elf.code(&[NOP]).refusal(), &["65537 bytes", "1 more than the 65536"]);
}

#[test]
fn the_routines_for_bswap_count_as_code() {
    let mut elf = Elf::starting_with(&vec![NOP; 0x1_0000 - 3]);
    assert_mentions(&elf.code(&[0x66, 0x0F, 0xC8]).refusal(), &["more than the 65536"]);
}

#[test]
fn statics_may_reach_the_guard_and_no_further() {
    let mut elf = Elf::starting_with(RET);
    elf.data = vec![1; 1000];
    elf.bss = GUARD_START - STACK_TOP - 1000;
    assert_eq!(elf.packed().usage.data, GUARD_START - STACK_TOP);
    elf.bss += 4;
    let sizes = ["16384 of stack", "1000 of data", "47132 of zeroed", "4 more than the 64512"];
    assert_mentions(&elf.refusal(), &sizes);
}

#[test]
fn art_is_limited_by_conventional_memory() {
    let mut elf = Elf::starting_with(RET);
    elf.far = vec![1; 400 * 1024];
    assert_eq!(elf.packed().usage.far, 400 * 1024);
    elf.far = vec![1; 560_000];
    assert_mentions(&elf.refusal(), &["625808 bytes of conventional", "560000 of embedded art"]);
}

#[test]
fn what_cannot_be_loaded_is_named() {
    let mut elf = Elf::default();
    assert_mentions(&elf.function("main", None).code(RET).refusal(), &["blit13::entry!"]);
    elf.extra_section = Some(".mine");
    assert_mentions(&elf.refusal(), &["section `.mine`"]);
    let error = cargo_dos::pack::pack(b"MZ").unwrap_err();
    assert_mentions(&error.to_string(), &["not a 32-bit ELF file"]);
}
