//! The instructions that reach a 386.

use iced_x86::{Code, Decoder, DecoderOptions, Instruction, Register};

use crate::elf::{Elf, RET, assert_mentions, segment};
use crate::layout::CS;

fn bswap(register: Register) -> [u8; 3] {
    [0x66, 0x0F, 0xC8 + register.number() as u8]
}

fn decode_at(code: &[u8], offset: u64) -> impl Iterator<Item = Instruction> {
    Decoder::with_ip(16, &code[offset as usize..], offset, DecoderOptions::NONE).into_iter()
}

/// Works out what the routine at `offset` does to `value` in `register`.
fn interpret(code: &[u8], offset: u64, register: Register, mut value: u32) -> u32 {
    let routine: Vec<_> =
        decode_at(code, offset).take_while(|it| it.code() != Code::Retnw).collect();
    let [save, rotations @ .., restore] = &routine[..] else { panic!("the routine is empty") };
    assert_eq!([save.code(), restore.code()], [Code::Pushfw, Code::Popfw]);
    for rotation in rotations {
        assert_eq!(rotation.op0_register().full_register32(), register);
        let count = rotation.immediate8().into();
        value = match rotation.code() {
            Code::Rol_rm32_imm8 => value.rotate_left(count),
            Code::Rol_rm16_imm8 => value & !0xFFFF | u32::from((value as u16).rotate_left(count)),
            other => panic!("unexpected {other:?}"),
        };
    }
    value
}

#[test]
fn each_bswap_becomes_a_call_that_reverses_its_register() {
    use Register::{EAX, EBP, EBX, ECX, EDI, EDX, ESI};
    let registers = [EAX, ECX, EDX, EBX, EBP, ESI, EDI, EAX];
    let exe = Elf::starting_with(registers.map(bswap).as_flattened()).packed().exe;
    let code = segment(&exe, CS);
    for (register, call) in registers.into_iter().zip(decode_at(code, 0)) {
        assert_eq!(call.code(), Code::Call_rel16);
        assert_eq!(interpret(code, call.near_branch_target(), register, 0x1234_5678), 0x7856_3412);
    }
}

#[test]
fn only_the_routines_in_use_are_added() {
    let added = |registers: &[Register]| {
        let code: Vec<_> = registers.iter().copied().flat_map(bswap).collect();
        Elf::starting_with(&code).packed().usage.code - code.len()
    };
    let one = added(&[Register::EAX]);
    assert_eq!(added(&[Register::EAX, Register::EAX]), one);
    assert_eq!(added(&[Register::EAX, Register::EBX]), 2 * one);
}

#[test]
fn what_a_386_runs_is_left_alone() {
    let instructions: [&[u8]; 7] = [
        &[0x66, 0xF3, 0x0F, 0xBC, 0xC1],       // rep bsf eax, ecx
        &[0xF3, 0x90],                         // pause
        &[0x66, 0xF3, 0xA5],                   // rep movsd
        &[0x66, 0x0F, 0xB6, 0xC1],             // movzx eax, cl
        &[0x66, 0x0F, 0xA4, 0xC8, 0x04],       // shld eax, ecx, 4
        &[0x0F, 0x0B],                         // ud2
        &[0x66, 0xB8, 0x66, 0x0F, 0xC8, 0x00], // mov eax, the bytes of a bswap
    ];
    let code = instructions.concat();
    let packed = Elf::starting_with(&code).packed();
    assert_eq!(segment(&packed.exe, CS)[..packed.usage.code], code);
}

#[test]
fn anything_newer_is_refused_with_its_function() {
    let instructions: [(&[u8], &str); 9] = [
        (&[0x0F, 0xA2], "`cpuid`"),
        (&[0x0F, 0xB1, 0xC8], "`cmpxchg ax,cx`"),
        (&[0x0F, 0xC1, 0xC8], "`xadd ax,cx`"),
        (&[0x0F, 0x44, 0xC1], "`cmove ax,cx`"),
        (&[0xF3, 0x0F, 0xBD, 0xC1], "`lzcnt ax,cx`"),
        (&[0xD9, 0xE8], "`fld1`"),
        (&[0x0F, 0xC8], "`bswap ax`"),
        (&bswap(Register::ESP), "`bswap esp`"),
        (&[0xFF, 0xFF], "`(bad)`"),
    ];
    for (code, text) in instructions {
        let mut elf = Elf::starting_with(RET);
        elf.function("_ZN4game4draw17h0123456789abcdefE", None).code(&[0x90]).code(code);
        assert_mentions(&elf.refusal(), &[text, "in game::draw at offset 0x1"]);
    }
}

#[test]
fn an_address_cut_to_16_bits_is_refused() {
    let lea_eax_from_4590h = [0x66, 0x8D, 0x06, 0x90, 0x45];
    assert_mentions(&Elf::starting_with(&lea_eax_from_4590h).refusal(), &["top half", "_start"]);
    let lea_eax_from_bx_plus_4590h = [0x66, 0x8D, 0x87, 0x90, 0x45];
    assert_eq!(Elf::starting_with(&lea_eax_from_bx_plus_4590h).packed().usage.code, 5);
}

#[test]
fn an_address_that_is_used_within_the_segment_is_whole() {
    let lea_eax_from_4590h = &[0x66, 0x8D, 0x06, 0x90, 0x45][..];
    let (store_at_eax_plus_12, inc_eax) = (&[0x67, 0xC6, 0x40, 0x0C, 0x01][..], &[0x66, 0x40][..]);
    let used = [lea_eax_from_4590h, store_at_eax_plus_12].concat();
    assert_eq!(Elf::starting_with(&used).packed().usage.code, 10);
    let changed_first = [lea_eax_from_4590h, inc_eax, store_at_eax_plus_12].concat();
    assert_mentions(&Elf::starting_with(&changed_first).refusal(), &["top half"]);
}
