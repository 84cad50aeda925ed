//! Code in several segments. The emulator tests run it; these hold the choices that set its speed.

use cargo_dos::pack::Packed;
use iced_x86::{Code, Decoder, DecoderOptions};

use crate::elf::{Elf, NOP, RET, assert_mentions, header_word, segment};
use crate::layout::{CS, SS};

const RELOCATIONS: usize = 0x06;
/// Two functions of this size do not fit one segment.
static LARGE: [u8; 40_000] = [NOP; _];

/// A function's paragraphs from the first segment, and its offset.
fn address(packed: &Packed, name: &str) -> (usize, usize) {
    let paragraphs = 0..=packed.usage.code as u32 / 16;
    let mut segments = paragraphs.filter(|segment| packed.map.function_at(segment << 16).is_some());
    let offset = |segment: u32| {
        (0..=0xFFFF).find(|at| packed.map.function_at(segment << 16 | at) == Some(name))
    };
    segments.find_map(|segment| Some((segment as usize, offset(segment)? as usize))).unwrap()
}

/// The first instructions of a function.
fn start_of<const COUNT: usize>(packed: &Packed, name: &str) -> [Code; COUNT] {
    let (paragraphs, offset) = address(packed, name);
    let code = &segment(&packed.exe, CS)[paragraphs * 16 + offset..];
    let mut decoder = Decoder::new(16, code, DecoderOptions::NONE);
    [(); COUNT].map(|()| decoder.decode().code())
}

/// A program whose entry point calls `other`, which must lie in another segment.
fn two_segments() -> Elf {
    let mut elf = Elf::default();
    elf.function("_start", Some(0)).call("other").call("own").call("shared").code(&LARGE);
    elf.function("other", Some(0)).call("theirs").call("shared").code(&LARGE).code(RET);
    for name in ["theirs", "own", "shared"] {
        elf.function(name, Some(0)).code(RET);
    }
    elf
}

#[test]
fn only_a_function_that_another_segment_calls_is_far() {
    let packed = two_segments().packed();
    assert_eq!(packed.usage.segments, 2);
    assert_eq!(address(&packed, "theirs").0, address(&packed, "other").0);
    let [own, theirs, shared] = ["own", "theirs", "shared"].map(|name| start_of(&packed, name));
    assert_eq!([own, theirs, shared], [[Code::Retnd], [Code::Retnd], [Code::Retfw]]);
    let calls = [Code::Call_ptr1616, Code::Call_rel32_32, Code::Pushw_CS, Code::Call_rel16];
    assert_eq!(start_of(&packed, "_start"), calls);
    assert_eq!(header_word(&packed.exe, RELOCATIONS), 2);
}

#[test]
fn a_pointer_has_its_segment_and_a_relocation() {
    let mut elf = two_segments();
    elf.far = vec![0; 160];
    let packed = elf.data(&[0; 20]).pointer("theirs", 0).packed();
    let (paragraphs, offset) = address(&packed, "theirs");
    let pointer = [20, 22].map(|at| header_word(segment(&packed.exe, SS), at));
    assert_eq!(pointer, [offset, 10 + paragraphs]);
    assert_eq!(start_of(&packed, "theirs"), [Code::Retfw]);
    let last = 0x1C + (header_word(&packed.exe, RELOCATIONS) - 1) * 4;
    let relocation = [last, last + 2].map(|at| header_word(&packed.exe, at));
    assert_eq!(relocation, [6, header_word(&packed.exe, SS) + 1]);
}

#[test]
fn a_function_returns_as_the_one_that_jumped_to_it_would() {
    let mut elf = two_segments();
    elf.function("jumps", Some(0)).branch(&[0xE9], 2, "own").pointer("jumps", 0);
    assert_eq!(start_of(&elf.packed(), "own"), [Code::Retfw]);
}

#[test]
fn a_jump_through_a_table_of_labels_stays_near() {
    let jump_through_0_plus_4_eax = [0x67, 0x66, 0xFF, 0x24, 0x85, 0, 0, 0, 0];
    for (target, offset, expected) in
        [("switch", 9, [Code::Jmp_rm16, Code::Retnd]), ("own", 0, [Code::Jmp_m1616, Code::Retfw])]
    {
        let mut elf = two_segments();
        elf.function("switch", Some(0)).code(&jump_through_0_plus_4_eax).code(RET);
        assert_eq!(start_of(&elf.pointer(target, offset).packed(), "switch"), expected);
    }
}

#[test]
fn assembly_with_16_bit_addresses_shares_the_first_segment() {
    let mov_dx = [0xBA];
    let mut elf = two_segments();
    elf.options.segment_size = Some(1);
    elf.function("installs", Some(0)).address(&mov_dx, 2, "theirs").code(RET);
    elf.function("handler", None).code(&[0xCF]);
    let packed = elf.packed();
    let segments = ["installs", "theirs", "handler"].map(|name| address(&packed, name).0);
    assert_eq!((segments, packed.usage.segments), ([0; 3], 4));

    elf.function("clashes", Some(0)).address(&mov_dx, 2, "other");
    assert_mentions(&elf.refusal(), &["must share a segment", "The largest is _start"]);
}

#[test]
fn a_function_that_a_loop_calls_is_kept_with_all_its_callers() {
    let jump_to_start = [0xEB, -8i8 as u8];
    let mut elf = Elf::default();
    elf.options.segment_size = Some(2500);
    elf.function("_start", Some(0)).code(&LARGE[..2400]);
    elf.function("busy", Some(0)).call("draws").code(&jump_to_start).code(&LARGE[..1000]).code(RET);
    elf.function("idle", Some(0)).call("draws").call("helps").code(&LARGE[..1000]).code(RET);
    elf.function("helps", Some(0)).code(&LARGE[..1000]).code(RET);
    elf.function("draws", Some(0)).code(RET);
    assert_eq!(start_of(&elf.packed(), "draws"), [Code::Retnd]);
}
