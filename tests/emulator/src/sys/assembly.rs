//! A program's own assembly, with each way that it has of passing control.

/// Has a function called through a register and through memory, and a tail call made to it. Then
/// come a routine with a 16-bit return, a table in the code, and a handler of its own.
#[cfg(target_os = "none")]
#[inline(never)]
pub fn each_kind_of_call(function: fn(u32) -> u32) -> [u32; 6] {
    use core::arch::{asm, naked_asm};

    extern "fastcall" fn apply(value: u32, function: &fn(u32) -> u32) -> u32 {
        function(value)
    }
    #[unsafe(naked)]
    unsafe extern "C" fn jump_to_eax() {
        naked_asm!("jmp eax")
    }
    #[unsafe(naked)]
    unsafe extern "C" fn near_routine() {
        naked_asm!("mov eax, 40", ".byte 0xC3")
    }
    #[unsafe(naked)]
    unsafe extern "C" fn read_table() {
        naked_asm!(
            "mov ebx, offset .Lown_table",
            "movzx eax, byte ptr cs:[ebx + 1]",
            "ret",
            ".Lown_table: .byte 0, 50"
        )
    }
    #[unsafe(naked)]
    unsafe extern "C" fn on_interrupt() {
        naked_asm!("mov eax, 60", "iret")
    }
    let mut results = [0; 6];
    macro_rules! run {
        ($index:literal, $($code:literal),*; $($operands:tt)*) => {
            // SAFETY: each piece changes only these registers, and puts back the vector that it takes.
            unsafe {
                asm!(
                    $($code,)*
                    $($operands)*
                    inout("eax") apply as *const () => results[$index],
                    out("ebx") _,
                    inout("ecx") $index + 1 => _,
                    inout("edx") &function => _,
                )
            }
        };
    }
    run!(0, "call eax";);
    run!(1, "push eax", "call dword ptr [esp]", "pop ecx";);
    run!(2, "call {}"; sym jump_to_eax,);
    run!(3, "mov bx, offset {}", "call bx"; sym near_routine,);
    run!(4, "call {}"; sym read_table,);
    run!(
        5,
        "push 0", "pop fs", "push dword ptr fs:[0x62 * 4]",
        "mov word ptr fs:[0x62 * 4], offset {}", "mov word ptr fs:[0x62 * 4 + 2], cs",
        "int 0x62", "pop dword ptr fs:[0x62 * 4]";
        sym on_interrupt,
    );
    results
}

/// What that should give.
#[cfg(not(target_os = "none"))]
pub fn each_kind_of_call(function: fn(u32) -> u32) -> [u32; 6] {
    [function(1), function(2), function(3), 40, 50, 60]
}
