//! How Rust calls the textbook's routines.

use core::arch::asm;

use blit13::prelude::*;

use super::Memory;
use crate::stage::FRAME_BYTES;

/// 64,000 bytes to draw on, in rows of 320 pixels.
#[derive(Clone, Copy, Debug)]
pub struct Frame(u16);

impl Frame {
    /// Video memory.
    pub const SCREEN: Self = Self(0xA000);

    pub(crate) fn of(memory: &Memory) -> Self {
        assert!(memory.size >= FRAME_BYTES);
        Self(memory.segment)
    }
}

/// Assembly that `routine!` has defined.
///
/// In: AX, DX = position, ES = frame, BP = [`Job`]. It may change DS, ES, FS and every general
/// register, and returns AX. It must write only to the job, its memory and the frame.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Routine(pub(super) unsafe extern "C" fn());

/// What a routine works on. Its assembly reaches a field as `[bp + {width}]`.
#[derive(Debug)]
#[repr(C)]
pub struct Job {
    pub(super) left: i16,
    pub(super) top: i16,
    pub(super) right: i16,
    pub(super) bottom: i16,
    pub(super) width: u16,
    pub(super) height: u16,
    /// The picture, by rows.
    pub pixels: Memory,
    /// What a routine makes of the picture, or saves.
    pub work: Memory,
    /// Whatever else a routine takes, such as a colour.
    pub args: [u16; 4],
    /// What `clip!` works out.
    pub(super) columns: u16,
    pub(super) skip_x: u16,
    pub(super) skip_y: u16,
    /// What `rows!` works out.
    pub(super) gap: u16,
    /// For a routine's own use.
    pub(super) spare: [u16; 8],
    /// What is being run. A far call through a register would cost more, and slow the baselines.
    routine: Option<Routine>,
}

impl Job {
    /// A job of some size, with the whole screen as its window.
    pub fn new(size: Size, pixel_bytes: u16, work_bytes: u16) -> Result<Self, Error> {
        Ok(Self {
            left: 0,
            top: 0,
            right: 320,
            bottom: 200,
            width: size.width,
            height: size.height,
            pixels: Memory::new(pixel_bytes)?,
            work: Memory::new(work_bytes)?,
            args: [0; 4],
            columns: 0,
            skip_x: 0,
            skip_y: 0,
            gap: 0,
            spare: [0; 8],
            routine: None,
        })
    }

    /// A job with a copy of a picture that is no larger than the screen.
    pub fn of<P: Pixel>(picture: &mut Bitmap<P>, work_bytes: u16) -> Result<Self, Error> {
        let size = picture.size();
        let pitch = size.width * size_of::<P>() as u16;
        let mut job = Self::new(size, pitch * size.height, work_bytes)?;
        let row = &mut [0; 640][..pitch.into()];
        for y in 0..size.height {
            picture.surface().read_row(Point::new(0, y as i16), row);
            job.pixels.write(y * pitch, row);
        }
        Ok(job)
    }

    /// Narrows the window to a size. A job in hi-colour needs 320x100 at most.
    pub fn clip_to(&mut self, size: Size) {
        self.right = self.right.min(size.width as i16);
        self.bottom = self.bottom.min(size.height as i16);
    }

    /// Changes the size of a job that has no picture.
    #[inline(always)]
    pub fn resize(&mut self, size: Size) {
        (self.width, self.height) = (size.width, size.height);
    }

    /// Calls a routine, whose documentation says what the job must hold.
    #[inline(always)]
    pub fn run(&mut self, routine: Routine, frame: Frame, at: Point) -> u16 {
        let result;
        self.routine = Some(routine);
        // SAFETY: a routine keeps to far memory and the job, so no Rust value is harmed. The
        // compiler cannot be told that ESI and EBP change, so they are saved here.
        unsafe {
            asm!(
                r"
                push esi
                push ebp
                mov bp, bx
                mov es, cx
                call dword ptr [bp + {routine}]
                mov bx, ss
                mov ds, bx
                mov es, bx
                pop ebp
                pop esi
                ",
                routine = const core::mem::offset_of!(Self, routine),
                inout("ax") at.x => result,
                inout("ebx") core::ptr::from_mut(self) => _,
                inout("cx") frame.0 => _,
                inout("dx") at.y => _,
                out("edi") _,
            );
        }
        result
    }
}

/// Defines a [`Routine`] from pieces of assembly. It returns at their end, which is label 9.
#[rustfmt::skip]
macro_rules! routine {
    ($(#[$doc:meta])* $name:ident = $($code:expr),+ $(,)?) => {
        routine!(@ $(#[$doc])* $name [$($code),+]
            left top right bottom width height pixels work args columns skip_x skip_y gap spare);
    };
    (@ $(#[$doc:meta])* $name:ident [$($code:expr),+] $($field:ident)+) => {
        $(#[$doc])*
        pub const $name: $crate::sys::Routine = {
            #[unsafe(naked)]
            unsafe extern "C" fn code() {
                core::arch::naked_asm!(
                    $($code,)+
                    "9: ret",
                    // A comment uses every operand, as the compiler demands.
                    concat!("/*", $(" {", stringify!($field), "}",)+ " */"),
                    $($field = const core::mem::offset_of!($crate::sys::Job, $field),)+
                )
            }
            $crate::sys::Routine(code)
        };
    };
}

/// Assembly that clips the job's rectangle at AX, DX, and leaves the routine if nothing shows.
///
/// Out: DI, SI = the first pixel's number in the frame and in the picture, DX = rows, and the job's
/// `columns`, `skip_x` and `skip_y`. Changes AX, BX and CX.
macro_rules! clip {
    () => {
        r"
        mov cx, ax
        add cx, [bp + {width}]
        cmp cx, [bp + {right}]
        jle 2f
        mov cx, [bp + {right}]
    2:  xor si, si
        cmp ax, [bp + {left}]
        jge 2f
        mov si, [bp + {left}]
        sub si, ax
        add ax, si
    2:  sub cx, ax
        jle 9f
        mov [bp + {columns}], cx
        mov [bp + {skip_x}], si
        mov cx, dx
        add cx, [bp + {height}]
        cmp cx, [bp + {bottom}]
        jle 2f
        mov cx, [bp + {bottom}]
    2:  xor bx, bx
        cmp dx, [bp + {top}]
        jge 2f
        mov bx, [bp + {top}]
        sub bx, dx
        add dx, bx
    2:  mov [bp + {skip_y}], bx
        imul bx, [bp + {width}]
        add si, bx
        imul di, dx, 320
        add di, ax
        sub cx, dx
        jle 9f
        mov dx, cx
        "
    };
}

/// Assembly that follows `clip!` and runs `$row` for each row, given the bytes in a pixel of the
/// picture and of the frame.
///
/// `$row` gets CX = columns, DS:SI = picture and ES:DI = frame, and moves both past the columns.
/// It must keep DX and BP, and may use labels 3 to 8.
#[rustfmt::skip]
macro_rules! rows {
    ($picture_bytes:literal, $frame_bytes:literal, $row:expr) => {
        concat!(
            r"
            mov bx, [bp + {width}]
            sub bx, [bp + {columns}]
            mov ax, 320
            sub ax, [bp + {columns}]
            .if ", $picture_bytes, r" == 2
            add si, si
            add bx, bx
            .endif
            .if ", $frame_bytes, r" == 2
            add di, di
            add ax, ax
            .endif
            mov [bp + {gap}], ax
            mov [bp + {skip_x}], bx
            mov ds, [bp + {pixels}]
        2:  mov cx, [bp + {columns}]
            ", $row, r"
            add si, [bp + {skip_x}]
            add di, [bp + {gap}]
            dec dx
            jnz 2b
            "
        )
    };
}
