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
fn a_lock_goes_before_the_other_prefixes() {
    let fence = [0x67, 0x66, 0xF0, 0x83, 0x0C, 0x24, 0x00];
    let exe = Elf::starting_with(&fence).packed().exe;
    assert_eq!(segment(&exe, CS)[..7], [0xF0, 0x67, 0x66, 0x83, 0x0C, 0x24, 0x00]);
}

/// A function that loads EAX and then ECX from 4590h, where the listing has an operand for ECX.
fn with_sum(operand: &str) -> (Elf, tempfile::NamedTempFile) {
    let listing = tempfile::NamedTempFile::new().unwrap();
    let text = format!(
        "\nother:\n\tleal\tA+99999, %eax\n.Lfunc_end0:\n_start:\n\tleal\t.Lanon.1-16, %eax\n\
         \tleal\tA(%eax), %edx\n\tleal\t{operand}, %ecx\n.Lfunc_end1:\n\tleal\tA+1, %eax\n"
    );
    std::fs::write(&listing, text).unwrap();
    let mut elf = Elf::default();
    elf.function("_start", Some(0))
        .code(&[0x66, 0x8D, 0x06, 0x90, 0x45, 0x66, 0x8D, 0x0E, 0x90, 0x45]);
    elf.options.listings.push(listing.path().into());
    (elf, listing)
}

#[test]
fn a_lea_that_has_lost_nothing_is_left_alone() {
    let (elf, _listing) = with_sum("WALLS+72");
    assert_eq!(elf.packed().usage.code, 10);
}

#[test]
fn a_lea_that_was_cut_to_16_bits_loads_the_whole_sum() {
    for (operand, sum) in [("WALLS+196608", 0x3_4590), ("WALLS-400000", 0xFFFA_4590u32)] {
        let (elf, _listing) = with_sum(operand);
        let exe = elf.packed().exe;
        let code = segment(&exe, CS);
        let call = decode_at(code, 5).next().unwrap();
        assert_eq!((call.code(), call.len()), (Code::Call_rel16, 5));
        let [load, exit] = Vec::from_iter(decode_at(code, call.near_branch_target()).take(2))[..]
        else {
            panic!("the routine is cut short")
        };
        assert_eq!((load.op0_register(), load.immediate32()), (Register::ECX, sum));
        assert_eq!((load.code(), exit.code()), (Code::Mov_r32_imm32, Code::Retnw));
    }
}

#[test]
fn a_sum_is_never_guessed() {
    let (mut elf, _listing) = with_sum("A");
    elf.options.listings.clear();
    assert_mentions(&elf.refusal(), &["listing of _start"]);
}
