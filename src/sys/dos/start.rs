//! From DOS to Rust. See `link.ld` for the layout.

use core::arch::naked_asm;

use blit13_formats::memory::STACK_TOP;

/// The segment at which DOS loaded the image. Far addresses count from it.
pub(crate) static mut LOAD_SEGMENT: u16 = 0;

static OLD_PROCESSOR: [u8; 48] = *b"This program needs a 386 or later processor.\r\n$\0";

/// Defines the program's entry point, which evaluates an exit code.
#[doc(hidden)]
#[macro_export]
macro_rules! start_with {
    ($exit_code:expr) => {
        #[unsafe(no_mangle)]
        fn __blit13_main() -> ::core::primitive::u8 {
            $exit_code
        }
    };
}

/// DOS enters with DS at the PSP, SS at the near segment, and SP at the top of that.
#[unsafe(naked)]
#[unsafe(no_mangle)]
#[unsafe(link_section = ".text.start")]
pub(super) unsafe extern "C" fn _start() -> ! {
    naked_asm!(
        r"
        # Only 8086 opcodes up to label 3. FLAGS bits 12 to 15 stick at 1 there, and at 0 on a 286.
        pushf
        mov ax, 0x7000
        push ax
        popf
        pushf
        pop ax
        popf
        test ah, 0xF0
        jg 3f
        push ss
        pop ds
        mov dx, offset {old_processor}
        mov ah, 0x09
        int 0x21
        mov ax, 0x4C01
        int 0x21

    3:  mov bx, ds
        # Handlers find the near segment, and vectors 0Ch and 0Dh, in bytes that never run again.
        xor di, di
        mov ds, di
        mov si, 0x0C * 4
        mov di, offset _start
        push cs
        pop es
        mov ax, ss
        cld
        stosd
        movsd
        movsd
        mov ds, ax
        mov es, ax
        mov esp, {stack_top}

        mov di, offset __data_end
        mov cx, offset __bss_end
        sub cx, di
        xor ax, ax
        rep stosb
        mov cx, sp
        sub cx, di
        shr cx, 1
        mov ax, {unused}
        rep stosw

        add bx, 16
        mov word ptr [{load_segment}], bx
        call {enter}
        ",
        old_processor = sym OLD_PROCESSOR,
        stack_top = const STACK_TOP,
        unused = const super::peak::UNUSED,
        load_segment = sym LOAD_SEGMENT,
        enter = sym enter,
    )
}

extern "C" fn enter() -> ! {
    unsafe extern "Rust" {
        /// Defined by [`start_with!`].
        safe fn __blit13_main() -> u8;
    }
    super::faults::catch_every_way_out();
    if super::play::IS_SCRIPTED {
        super::play::start()
    } else {
        super::unattended::start()
    }
    super::shutdown::exit(__blit13_main())
}
