//! The handlers that lead faults, Ctrl-C and device errors to the one way out.

use core::arch::naked_asm;
use core::mem;
use core::ptr::NonNull;

use blit13_formats::memory::STACK_TOP;
use volatile::VolatilePtr;

use super::shutdown::fail;
use super::start::_start;
use super::undo::Claim;
use super::vectors::{self, FarPointer, far_pointer};
use crate::error::{Error, ErrorKind};
use crate::sys::{Device, INTERRUPTED, exit_code};

/// Set by the critical-error handler: the device's error, as an extended DOS error code.
static mut CRITICAL_ERROR: u16 = 0;
/// DOS numbers the device errors from here in its extended codes.
const FIRST_DEVICE_ERROR: u16 = 0x13;

/// Why a handler gave up on the program: a place in [`REASONS`].
const BREAK: u8 = 0;
const DIVIDE_FAULT: u8 = 1;
const DEVICE_FAILURE: u8 = 2;
const PROCESSOR_FAULT: u8 = 3;
const STACK_OVERFLOW: u8 = 4;

/// `cargo dos` looks for "code offset" to name the function.
static REASONS: [&str; 5] = [
    INTERRUPTED,
    "Divide fault at code offset %h.",
    "A disk or device failed, with DOS error $.",
    "Processor fault at code offset %h.",
    "Stack overflow at code offset %h: recurse less, or use smaller locals.",
];

const BREAK_VECTOR: u8 = 0x23;
const CRITICAL_ERROR_VECTOR: u8 = 0x24;
/// The vectors that faults share with IRQ 4 and IRQ 5.
const SHARED_VECTORS: [u8; 2] = [0x0C, 0x0D];

type Handler = unsafe extern "C" fn();

/// # Safety
/// The handler must be written for that interrupt.
#[inline(never)]
unsafe fn serve(number: u8, handler: Handler) {
    // SAFETY: passed on to the caller.
    unsafe { vectors::set(far_pointer(handler as usize), number) };
}

/// Where start-up has kept the driver of a shared vector.
fn place_of_driver(number: u8) -> FarPointer {
    far_pointer(_start as *const () as usize) + 4 + u32::from(number - SHARED_VECTORS[0]) * 4
}

unsafe fn give_to_driver(_: u32, number: u8) {
    // SAFETY: that is who served the interrupt before.
    unsafe { vectors::set(vectors::read(place_of_driver(number)), number) };
}

pub fn catch_every_way_out() {
    static HANDLERS: [(u8, Handler); 6] = [
        (0x00, on_divide_fault),
        // Some memory managers report a limit fault as a bad opcode.
        (0x06, on_fault),
        (SHARED_VECTORS[0], on_stack_fault_or_irq_4),
        (SHARED_VECTORS[1], on_limit_fault_or_irq_5),
        (BREAK_VECTOR, on_break),
        (CRITICAL_ERROR_VECTOR, on_critical_error),
    ];
    let claim = Claim::on(Device::Faults);
    for &(number, handler) in &HANDLERS {
        match number {
            // DOS puts these back, after the last message is out.
            BREAK_VECTOR | CRITICAL_ERROR_VECTOR => {}
            0x0C | 0x0D => claim.record(give_to_driver, 0, number),
            _ => claim.record(vectors::set, vectors::get(number), number),
        }
        // SAFETY: each handler is written for its interrupt.
        unsafe { serve(number, handler) };
    }
    mem::forget(claim);
}

/// Makes a call in which a driver may take IRQ 4 or IRQ 5 anew, as a serial mouse's reset does. It
/// finds the vectors as it left them, and the handlers then go back in front of it. A vector that
/// the program has hooked, as for a Sound Blaster, keeps its interrupts throughout.
pub fn letting_drivers_hook<T>(call: impl FnOnce() -> T) -> T {
    let handlers: [Handler; 2] = [on_stack_fault_or_irq_4, on_limit_fault_or_irq_5];
    let lent = [0, 1].map(|index| (SHARED_VECTORS[index], handlers[index]));
    let lent = lent.map(|(number, handler)| {
        (vectors::get(number) == far_pointer(handler as usize)).then_some((number, handler))
    });
    // SAFETY: each vector only ever holds its driver or what led to that.
    unsafe {
        lent.iter().flatten().for_each(|&(number, _)| give_to_driver(0, number));
        let result = call();
        for &(number, handler) in lent.iter().flatten() {
            vectors::write(place_of_driver(number), vectors::get(number));
            serve(number, handler);
        }
        result
    }
}

/// For a program that is ending already: a Ctrl-C would only lose its message and its exit code.
pub fn ignore_breaks() {
    #[unsafe(naked)]
    unsafe extern "C" fn go_on() {
        naked_asm!("iret")
    }
    // SAFETY: DOS then starts its call again.
    unsafe { serve(BREAK_VECTOR, go_on) };
}

/// For a program that has put everything back: DOS may now abort it, if its last message fails.
pub fn fail_every_critical_error() {
    #[unsafe(naked)]
    unsafe extern "C" fn fail_the_call() {
        naked_asm!("mov al, 3", "iret")
    }
    // SAFETY: that is one of the answers that DOS takes.
    unsafe { serve(CRITICAL_ERROR_VECTOR, fail_the_call) };
}

/// The device error behind the DOS call that just ended, if there was one.
pub fn take_critical_error() -> Option<u16> {
    // SAFETY: the static is only ever reached through volatile pointers and the handler.
    let shared = unsafe { VolatilePtr::new(NonNull::new_unchecked(&raw mut CRITICAL_ERROR)) };
    let code = shared.read();
    shared.write(0);
    (code != 0).then_some(code)
}

#[unsafe(naked)]
unsafe extern "C" fn on_divide_fault() {
    naked_asm!("mov cl, {}", "jmp {}", const DIVIDE_FAULT, sym abandon_at_fault)
}

#[unsafe(naked)]
unsafe extern "C" fn on_break() {
    naked_asm!("mov cl, {}", "jmp {}", const BREAK, sym abandon)
}

#[unsafe(naked)]
unsafe extern "C" fn on_fault() {
    naked_asm!("mov cl, {}", "jmp {}", const PROCESSOR_FAULT, sym abandon_at_fault)
}

/// The stack's check jumps here, with its far return address on top as a fault's would be.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn on_stack_overflow() {
    naked_asm!("mov cl, {}", "jmp {}", const STACK_OVERFLOW, sym abandon_at_fault)
}

/// Takes the detail from the fault's return address. Its top half is the distance from our first
/// segment of code, so a fault in other code is never put down to one of our functions.
#[unsafe(naked)]
unsafe extern "C" fn abandon_at_fault() {
    naked_asm!("pop edx", "mov ax, cs", "shl eax, 16", "sub edx, eax", "jmp {}", sym abandon)
}

/// Defines the handler of a vector that a fault shares with an IRQ. The interrupt controller says
/// whether it is serving that IRQ. Start-up has kept the old vector at an offset in `_start`.
macro_rules! fault_or_irq {
    ($name:ident, $irq:literal, $old_vector_at:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                r"
                push ax
                mov al, 0x0B
                out 0x20, al
                in al, 0x20
                test al, 1 << {irq}
                mov al, 0x0A
                out 0x20, al
                pop ax
                jz {fault}
                # jmp far cs:[the old vector]
                .byte 0x2E, 0xFF, 0x2E
                .word {start} + {old_vector_at}
                ",
                irq = const $irq,
                fault = sym on_fault,
                start = sym _start,
                old_vector_at = const $old_vector_at,
            )
        }
    };
}

fault_or_irq!(on_stack_fault_or_irq_4, 4, 4);
fault_or_irq!(on_limit_fault_or_irq_5, 5, 8);

/// Has DOS fail the call, which makes the error a value. Where DOS forbids that (bit 3 of AH),
/// it would abort with our hooks in place, so the program ends here instead.
#[unsafe(naked)]
unsafe extern "C" fn on_critical_error() {
    naked_asm!(
        r"
        and di, 0xFF
        add di, {first}
        test ah, 8
        jz 2f
        push ds
        mov ds, word ptr cs:[{start}]
        mov word ptr [{error}], di
        pop ds
        mov al, 3
        iret
    2:  movzx edx, di
        mov cl, {reason}
        jmp {abandon}
        ",
        first = const FIRST_DEVICE_ERROR,
        start = sym _start,
        error = sym CRITICAL_ERROR,
        reason = const DEVICE_FAILURE,
        abandon = sym abandon,
    )
}

/// Drops whatever was running and enters Rust afresh, with a reason in CL and a detail in EDX.
#[unsafe(naked)]
unsafe extern "C" fn abandon() {
    naked_asm!(
        r"
        mov ax, word ptr cs:[{start}]
        mov ss, ax
        mov esp, {stack_top}
        mov ds, ax
        mov es, ax
        cld
        sti
        movzx ecx, cl
        call {report}
        ",
        start = sym _start,
        stack_top = const STACK_TOP,
        report = sym report,
    )
}

extern "fastcall" fn report(reason: usize, detail: u32) -> ! {
    let code = if reason == BREAK.into() { exit_code::INTERRUPTED } else { exit_code::FAULT };
    let text = REASONS[reason.min(REASONS.len() - 1)];
    fail(code, Error::with(ErrorKind::Unsupported, text, detail))
}
