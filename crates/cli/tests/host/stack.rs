//! The bound on the stack.

use crate::elf::{Elf, RET, STACK_TOP, assert_mentions, segment};

const PUSH_EAX: &[u8] = &[0x66, 0x50];
const PUSH_AX: &[u8] = &[0x50];
const POP_EAX: &[u8] = &[0x66, 0x58];
const SUB_ESP_100: &[u8] = &[0x66, 0x83, 0xEC, 100];
const ADD_ESP_8: &[u8] = &[0x66, 0x83, 0xC4, 8];
const RETURN_ADDRESS: usize = 4;

/// A program that so far has a function `leaf`, whose frame takes `frame` bytes.
fn with_leaf(frame: usize) -> Elf {
    let mut elf = Elf::default();
    elf.function("leaf", Some(frame as u64)).code(RET);
    elf
}

fn depth(elf: &Elf) -> usize {
    elf.packed().usage.stack
}

#[test]
fn the_deepest_callee_counts() {
    let mut elf = with_leaf(1000);
    elf.function("shallow", Some(10)).code(RET);
    elf.function("_start", Some(20)).call("shallow").call("leaf").call("shallow");
    assert_eq!(depth(&elf), 20 + RETURN_ADDRESS + 1000);
}

#[test]
fn pushed_arguments_count_until_they_are_dropped() {
    let mut elf = with_leaf(1000);
    elf.function("_start", Some(100)).code(SUB_ESP_100);
    for _ in 0..3 {
        elf.code(PUSH_EAX).code(PUSH_EAX).call("leaf").code(ADD_ESP_8);
    }
    assert_eq!(depth(&elf), 100 + 8 + RETURN_ADDRESS + 1000);
}

#[test]
fn a_callee_may_drop_its_argument() {
    let mut elf = Elf::default();
    elf.function("pops", Some(0)).code(&[0x66, 0xC2, 4, 0]);
    elf.function("_start", None).code(PUSH_EAX).call("pops").code(PUSH_EAX).call("pops");
    assert_eq!(depth(&elf), 4 + RETURN_ADDRESS);
}

#[test]
fn the_arguments_of_a_call_that_never_returns_stay_on_its_branch() {
    let mut elf = with_leaf(1000);
    let skip_the_call = [0x74, 8];
    elf.function("_start", Some(0)).code(&skip_the_call).code(PUSH_EAX).call("leaf");
    elf.code(PUSH_EAX).call("leaf");
    assert_eq!(depth(&elf), 4 + RETURN_ADDRESS + 1000);
}

#[test]
fn assembly_counts_by_its_pushes_and_16_bit_calls() {
    let mut elf = Elf::default();
    elf.function("rows", None).code(PUSH_AX).code(PUSH_EAX).code(POP_EAX).code(PUSH_AX);
    elf.function("_start", None).code(SUB_ESP_100).branch(&[0xE8], 2, "rows");
    assert_eq!(depth(&elf), 100 + 2 + 6);
}

#[test]
fn a_tail_jump_reuses_the_frame() {
    let mut elf = with_leaf(1000);
    elf.function("tail", Some(4)).code(PUSH_EAX).code(POP_EAX).branch(&[0xE9], 2, "leaf");
    elf.function("_start", Some(20)).call("tail");
    assert_eq!(depth(&elf), 20 + RETURN_ADDRESS + 1000);
}

#[test]
fn recursion_counts_for_one_round() {
    let mut elf = with_leaf(1000);
    elf.function("_start", Some(20)).call("_start").call("leaf");
    assert_eq!(depth(&elf), 20 + RETURN_ADDRESS + 1000);
}

#[test]
fn a_function_behind_a_pointer_is_bounded_by_itself() {
    let mut elf = with_leaf(1000);
    let call_eax = [0x66, 0xFF, 0xD0];
    elf.function("_start", Some(20)).code(&call_eax);
    assert_eq!(depth(&elf), 1000);
}

#[test]
fn a_chain_that_eats_into_the_reserve_is_printed() {
    let room = STACK_TOP - 2048;
    let calling = |frame| {
        let mut elf = with_leaf(frame);
        elf.function("_start", Some(6996)).call("leaf");
        elf
    };
    assert_eq!(depth(&calling(room - 7000)), room);
    let parts = ["takes 14337 bytes", "only 14336", "\n    7000  _start\n    7337  leaf"];
    assert_mentions(&calling(room - 7000 + 1).refusal(), &parts);
}

/// A program whose runtime can report an overflow, from offset 0.
fn with_overflow_report() -> Elf {
    let mut elf = Elf::default();
    elf.function("__blit13_stack_overflow", None).code(RET);
    elf
}

#[test]
fn a_recursive_call_first_checks_for_room_until_the_next() {
    let mut elf = with_overflow_report();
    elf.function("leaf", Some(1000)).code(RET);
    elf.function("_start", Some(20)).call("_start").call("leaf");
    let [low, high] = ((20 + RETURN_ADDRESS + 1000 + 2048) as u16).to_le_bytes();
    #[rustfmt::skip]
    let expected = [
        0x66, 0xE8, 6, 0, 0, 0,             // 4: call 16
        0x66, 0xE8, 0xF2, 0xFF, 0xFF, 0xFF, // call leaf
        0x81, 0xFC, low, high,              // 16: cmp sp, the need
        0x0F, 0x83, 0xEC, 0xFF,             // jae 4
        0x66, 0xBA, 4, 0, 0, 0,             // mov edx, 4
        0xE9, 0xDF, 0xFF,                   // jmp 0
    ];
    let packed = elf.packed();
    assert_eq!(segment(&packed.exe, 0x16)[4..packed.usage.code], expected);
}

#[test]
fn a_program_that_recurses_only_to_panic_pays_nothing() {
    let mut elf = with_overflow_report();
    elf.function("rust_begin_unwind", Some(8)).call("rust_begin_unwind");
    elf.function("_start", Some(20)).call("rust_begin_unwind");
    assert_eq!(elf.packed().usage.code, 14);
}

#[test]
fn an_offset_in_a_message_is_put_down_to_its_function() {
    let mut elf = with_leaf(0);
    elf.function("_start", None).code(&[0x90; 20]);
    let map = elf.packed().map;
    let names = [0, 1, 2, 21, 22, 0x1_0002].map(|offset| map.function_at(offset));
    assert_eq!(names, [Some("leaf"), Some("leaf"), Some("_start"), Some("_start"), None, None]);
    let place = map.explain("Score 5\nDivide fault at code offset Ah.\n");
    assert_eq!(place.as_deref(), Some("Code offset Ah is in _start."));
    assert_eq!(map.explain("Score 5\n"), None);
}
