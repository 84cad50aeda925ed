//! Faults and interrupts, raised on purpose.

use core::hint::black_box;

use blit13::raw::{self, Registers};

use super::machine;

/// DOSBox has no Ctrl-C check, so this raises the interrupt as DOS would.
pub fn report_ctrl_c() {
    // SAFETY: the library's own handler takes it.
    unsafe { raw::interrupt::<0x23>(&mut Registers::default()) };
}

/// DOSBox has no stack fault either.
#[inline(never)]
pub fn report_stack_fault() {
    dos_asm!("int 0x0C");
}

/// The same for a drive that is not ready.
pub fn report_empty_drive(may_fail: bool) {
    const NOT_READY: u16 = 2;
    let ax = u16::from(may_fail) << 11;
    // SAFETY: the library's own handler takes it.
    unsafe { raw::interrupt::<0x24>(&mut Registers { ax, di: NOT_READY, ..Registers::default() }) };
}

/// Rust's own division checks first, and panics.
#[inline(never)]
pub fn divide_by_zero() {
    dos_asm!("div cl", in("cl") 0u8, inout("ax") 1u16 => _);
}

/// Reads a word that ends past the data segment.
#[inline(never)]
pub fn overstep_a_segment() {
    dos_asm!("mov ax, word ptr [0xFFFF]", out("ax") _);
}

/// Reads past the stack segment, which has a fault of its own.
#[inline(never)]
pub fn overstep_the_stack_segment() {
    dos_asm!("mov al, ss:[eax]", inout("eax") 0x1_0000 => _);
}

/// The packer would refuse a bad opcode, so this one hides in the operand of a `mov`.
#[inline(never)]
pub fn run_a_bad_opcode() {
    dos_asm!(".byte 0xEB, 0x01, 0xB8, 0x0F, 0x0B");
}

/// Makes a far call to a bad opcode in the near segment.
pub fn fault_in_other_code() {
    static CODE: [u8; 2] = [0x0F, 0x0B];
    let _offset = black_box(raw::address_of(&CODE).1);
    dos_asm!("push ss", "push ax", ".byte 0xCB", in("ax") _offset);
}

/// Has the first serial port raise IRQ 4 three times. Its owner counts at 0:04F0h.
pub fn count_serial_interrupts() -> u8 {
    const READY_TO_SEND: u8 = 2;
    const INTERRUPT_LINE_ON: u8 = 8;
    for _ in 0..3 {
        // SAFETY: the test has put a handler on the vector, which turns the request off again.
        unsafe {
            raw::write_port(0x21, raw::read_port(0x21) & !0x10);
            raw::write_port(0x3FC, INTERRUPT_LINE_ON);
            raw::write_port(0x3F9, READY_TO_SEND);
            raw::write_port(0x3F8, 0);
        }
        machine::highest_timer_count();
    }
    machine::low_memory(0x4F0) as u8
}
