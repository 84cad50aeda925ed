//! The executable's header and the limits of memory.

use crate::elf::{Elf, NEAR_ROOM, NOP, RET, assert_mentions, header_word, segment};

const LAST_PAGE: usize = 0x02;
const PAGES: usize = 0x04;
const RELOCATIONS: usize = 0x06;
const LEAST_EXTRA: usize = 0x0A;
const MOST_EXTRA: usize = 0x0C;
pub const SS: usize = 0x0E;
const SP: usize = 0x10;
const IP: usize = 0x14;
pub const CS: usize = 0x16;

#[test]
fn far_code_and_data_each_start_on_a_paragraph() {
    let mut elf = Elf::default();
    elf.function("first", None).code(RET).function("_start", None).code(&[NOP; 15]);
    elf.far = vec![0xFA; 33];
    elf.data(&[0xDA; 20]);
    let exe = elf.packed().exe;

    assert_eq!(&exe[..2], b"MZ");
    assert_eq!([CS, IP, SS, SP, RELOCATIONS].map(|at| header_word(&exe, at)), [3, 0, 5, 0, 0]);
    assert!(exe[32..].starts_with(&elf.far));
    assert!(segment(&exe, CS).starts_with(&[&[NOP; 15], RET].concat()));
    assert!(segment(&exe, SS).starts_with(&[0xDA; 20]));
}

#[test]
fn dos_grants_exactly_the_whole_near_segment() {
    for size in [0, 1, 16, 1000, NEAR_ROOM] {
        let mut elf = Elf::starting_with(RET);
        elf.data(&vec![1; size]);
        let exe = elf.packed().exe;
        assert_eq!(segment(&exe, SS).len() + header_word(&exe, LEAST_EXTRA) * 16, 0x1_0000);
        assert_eq!(header_word(&exe, MOST_EXTRA), header_word(&exe, LEAST_EXTRA));
    }
}

#[test]
fn the_file_ends_on_a_page() {
    for (code, expected) in [(464, [0, 1]), (480, [0, 1]), (481, [0, 2])] {
        let exe = Elf::starting_with(&vec![NOP; code]).packed().exe;
        assert_eq!([LAST_PAGE, PAGES].map(|at| header_word(&exe, at)), expected);
    }
}

#[test]
fn a_function_may_fill_a_segment_and_no_more() {
    let mut elf = Elf::starting_with(&vec![NOP; 0x1_0000]);
    assert_eq!((elf.packed().usage.code, elf.packed().usage.segments), (0x1_0000, 1));
    assert_mentions(&elf.code(&[NOP]).refusal(), &["the function _start takes 65537 bytes"]);
}

#[test]
fn the_routines_for_bswap_count_as_code() {
    let mut elf = Elf::starting_with(&vec![NOP; 0x8000]);
    elf.function("rest", Some(0)).code(&vec![NOP; 0x8000 - 3]).code(&[0x66, 0x0F, 0xC8]);
    assert_eq!(elf.packed().usage.segments, 2);
}

#[test]
fn statics_may_take_all_that_the_stack_does_not_need() {
    let mut elf = Elf::default();
    elf.function("_start", Some(100)).code(RET).data(&[1; 1000]);
    elf.bss = NEAR_ROOM - 1100;
    assert_eq!((elf.packed().usage.data, elf.packed().usage.heap), (NEAR_ROOM - 100, 0));
    elf.bss += 4;
    let sizes = ["statics take 63376 bytes and the stack 100", "4 more than the 63472", "FarArray"];
    assert_mentions(&elf.refusal(), &sizes);
}

#[test]
fn the_heap_gets_what_the_stack_does_not_need_unless_the_manifest_says() {
    let mut elf = Elf::default();
    elf.function("_start", Some(3000)).code(RET).data(&[1; 1000]);
    assert_eq!(elf.packed().usage.heap, NEAR_ROOM - 1000 - 3000 - 1024);
    elf.options.stack = Some(30_000);
    assert_eq!(elf.packed().usage.heap, NEAR_ROOM - 1000 - 30_000);
    elf.options.stack = Some(2996);
    assert_mentions(&elf.refusal(), &["takes 3000 bytes", "gives only 2996", "3000  _start"]);
    elf.options.stack = Some(63_000);
    assert_mentions(&elf.refusal(), &["528 more", "lower `stack`"]);
}

#[test]
fn a_screen_s_buffer_counts_against_conventional_memory() {
    let mut elf = Elf::starting_with(RET);
    elf.far = vec![1; 500_000];
    assert_eq!(elf.packed().usage.needed(), 256 + 500_000 + 16 + 0x1_0000);
    elf.extra_symbol = Some("__blit13_screen_buffer");
    assert_mentions(&elf.refusal(), &["629824 bytes", "64000 for the screen", "15424 more"]);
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
    let error = cargo_dos::pack::pack(b"MZ", &elf.options).unwrap_err();
    assert_mentions(&error.to_string(), &["not a 32-bit ELF file"]);
}
