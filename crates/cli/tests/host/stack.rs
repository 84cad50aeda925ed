//! The bound on the stack.

use crate::elf::{Elf, NEAR_ROOM, RET, assert_mentions, segment};
use crate::layout::{CS, SS};

const PUSH_EAX: &[u8] = &[0x66, 0x50];
const PUSH_AX: &[u8] = &[0x50];
const POP_EAX: &[u8] = &[0x66, 0x58];
const SUB_ESP_100: &[u8] = &[0x66, 0x83, 0xEC, 100];
const ADD_ESP_8: &[u8] = &[0x66, 0x83, 0xC4, 8];
const CALL_EAX: &[u8] = &[0x66, 0xFF, 0xD0];
const CHECK_BYTES: usize = 13;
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
fn a_function_behind_a_pointer_adds_to_its_caller() {
    let mut elf = with_leaf(1000);
    elf.function("_start", Some(20)).code(CALL_EAX).pointer("leaf", 0);
    assert_eq!(depth(&elf), 20 + RETURN_ADDRESS + 1000);
    elf.function("between", Some(500)).code(CALL_EAX).code(RET).pointer("between", 0);
    assert_eq!(depth(&elf), 20 + RETURN_ADDRESS + 500 + RETURN_ADDRESS + 1000);
}

#[test]
fn a_chain_that_cannot_fit_is_printed() {
    let calling = |frame| {
        let mut elf = with_leaf(frame);
        elf.function("_start", Some(6996)).call("leaf");
        elf
    };
    assert_eq!(depth(&calling(NEAR_ROOM - 7000)), NEAR_ROOM);
    let parts = ["the stack 63476", "4 more", "\n    7000  _start\n   56476  leaf"];
    assert_mentions(&calling(NEAR_ROOM - 7000 + 4).refusal(), &parts);
}

/// A program with a stack of 10,000 bytes, whose runtime can check that.
fn checked(build: impl FnOnce(&mut Elf)) -> Elf {
    let mut elf = Elf::default();
    build(&mut elf);
    elf.function("__blit13_check_stack", None).code(&[0xCB]).options.stack = Some(10_000);
    elf
}

#[test]
fn a_recursive_call_first_checks_for_room_until_the_next() {
    let elf = checked(|elf| {
        elf.function("_start", None).call("again");
        elf.function("again", Some(20)).call("again").call("leaf");
        elf.function("leaf", Some(1000)).code(RET);
    });
    let need = (20 + RETURN_ADDRESS + 1000) as u16;
    let ([need_low, need_high], [low, high]) =
        (need.to_le_bytes(), (0xFFF0 - 10_000 + need).to_le_bytes());
    #[rustfmt::skip]
    let expected = [
        0x66, 0xE8, 13, 0, 0, 0,            // call 19, with no check
        0x0E, 0x3E, 0xE8, 22, 0,            // 6: push cs; call 33
        need_low, need_high,
        0x81, 0xFC, low, high,              // 13: cmp sp, the least
        0x72, 0xF3,                         // jb 6
        0x66, 0xE8, 0xF4, 0xFF, 0xFF, 0xFF, // 19: call 13
        0x66, 0xE8, 0, 0, 0, 0,             // call leaf
        0x66, 0xC3, 0xCB,
    ];
    let packed = elf.packed();
    assert_eq!(segment(&packed.exe, CS)[..packed.usage.code], expected);
}

#[test]
fn a_pointer_leads_to_a_check_unless_its_function_is_small_and_calls_through_none() {
    for (frame, body, has_check) in [(256, RET, false), (260, RET, true), (0, CALL_EAX, true)] {
        let elf = checked(|elf| {
            elf.function("_start", None).code(CALL_EAX).pointer("target", 0);
            elf.function("target", Some(frame)).code(body);
        });
        let packed = elf.packed();
        let check = if has_check { CHECK_BYTES } else { 0 };
        assert_eq!(packed.usage.code, CALL_EAX.len() + check + body.len() + 1);
        let entry = usize::from(segment(&packed.exe, SS)[0]);
        let first = if has_check { &[0x81, 0xFC] } else { body };
        assert!(segment(&packed.exe, CS)[entry..].starts_with(first), "{frame}");
    }
}

#[test]
fn a_function_that_can_only_panic_is_small() {
    let elf = checked(|elf| {
        elf.function("_start", None).code(CALL_EAX).pointer("target", 0);
        elf.function("target", Some(8)).call("rust_begin_unwind");
        elf.function("rust_begin_unwind", Some(500)).code(CALL_EAX);
    });
    assert_eq!(elf.packed().usage.code, 3 + 6 + CHECK_BYTES + 3 + 1);
}

#[test]
fn an_offset_in_a_message_is_put_down_to_its_function() {
    let mut elf = with_leaf(0);
    elf.function("_start", None).code(&[0x90; 20]);
    let map = elf.packed().map;
    let names = [0, 19, 20, 21, 22, 0x1_0002].map(|offset| map.function_at(offset));
    assert_eq!(names, [Some("_start"), Some("_start"), Some("leaf"), Some("leaf"), None, None]);
    let place = map.explain("Score 5\nDivide fault at code offset Ah.\n");
    assert_eq!(place.as_deref(), Some("Code offset Ah is in _start."));
    assert_eq!(map.explain("Score 5\n"), None);
}
