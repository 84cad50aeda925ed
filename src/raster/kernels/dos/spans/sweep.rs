//! The sweep down a polygon's edges. It cuts the rows into slabs, in which no edge starts, ends or
//! crosses another, and hands each pair of edges in a slab to a span loop.

use core::arch::asm;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::edge::add;
use super::state::{Edge, Link, State};
use super::{STRAIGHT, Spans};
use crate::geometry::Point;
use crate::raster::kernels::spans::{Clip, FINE, Ink, MAX_EDGES};
use crate::sys::Target;

/// Room for a sweep.
pub struct Edges(MaybeUninit<State>);

impl Edges {
    pub fn new() -> Self {
        Self(MaybeUninit::uninit())
    }
}

/// The state points into itself, so it stays borrowed and cannot move.
pub struct Sweep<'a>(*mut State, PhantomData<&'a mut Edges>);

impl<'a> Sweep<'a> {
    pub fn new(edges: &'a mut Edges, clip: Clip) -> Self {
        let state = edges.0.as_mut_ptr();
        // SAFETY: the fields are within the borrowed room.
        unsafe {
            (*state).waiting = Link { next: state.expose_provenance() as u16, until: u16::MAX };
            (*state).used = 0;
            (*state).clip = clip;
            (*state).reach = clip.columns * FINE + FINE - 1;
        }
        Self(state, PhantomData)
    }

    /// Adds what the window's rows hold of an edge between two fine places.
    pub fn add(&mut self, from: [i32; 2], to: [i32; 2]) {
        // SAFETY: it writes only to the state, and to no edge past the last.
        unsafe {
            asm!(
                "call {add}",
                add = sym add,
                inout("ebx") self.0 => _,
                inout("eax") from[0] => _,
                inout("edx") from[1] => _,
                inout("ecx") to[0] => _,
                inout("edi") to[1] => _,
            );
        }
    }

    /// Adds the edges that join some corners of pixels in turn, and the last to the first.
    pub fn add_corners(&mut self, ring: &[Point]) {
        if ring.is_empty() {
            return;
        }
        // SAFETY: as above, and it reads only the ring. SI is the next corner and BP the end.
        unsafe {
            asm!(
                r"
                push esi
                push ebp
                mov si, di
                mov bp, cx
                movsx eax, word ptr [bp - 4]
                movsx edx, word ptr [bp - 2]
                shl eax, {fine_bits}
                shl edx, {fine_bits}
            2:  movsx ecx, word ptr [si]
                movsx edi, word ptr [si + 2]
                shl ecx, {fine_bits}
                shl edi, {fine_bits}
                push ecx
                push edi
                push ebx
                call {add}
                pop ebx
                pop edx
                pop eax
                add si, 4
                cmp si, bp
                jne 2b
                pop ebp
                pop esi
                ",
                add = sym add,
                fine_bits = const FINE.ilog2(),
                in("ebx") self.0,
                out("eax") _,
                out("edx") _,
                inout("ecx") ring.as_ptr_range().end => _,
                inout("edi") ring.as_ptr() => _,
            );
        }
    }

    /// Fills between the edges, in the window whose top left pixel is at an offset.
    pub fn fill(self, target: &mut Target, corner: u16, ink: Ink, spans: Spans) {
        let state = self.0.expose_provenance() as u32;
        // SAFETY: the window lies within the target, and every span is within the window.
        unsafe {
            (*self.0).spans = spans;
            call_loop!(sweep, ink.pattern, target, state, ink.kept, corner);
        }
    }
}

/// Assembly that describes the slab from row DX up to row CX. It changes AX, CX and DX.
macro_rules! start_slab {
    () => {
        r"
        mov [bp + {end}], cx
        sub dx, cx
        mov [bp + {count}], dx
        mov ax, [bp + {end_offset}]
        mov [bp + {offset}], ax
        imul cx, [bp + {pitch}]
        add cx, [bp + {corner}]
        mov [bp + {end_offset}], cx
        "
    };
}

/// In: EAX and EDX = the ink, CX = state, DI = the offset of the window's top left pixel.
///
/// BP is the state, DX the row, and CX the row at which the slab must end. While only two edges
/// cross a row, as in any convex shape, they need no order: they are SI and BX, and DI is the first
/// that waits. With more, SI walks the active chain and DI is the edge after it.
///
/// It stops at an edge that has no partner.
#[unsafe(naked)]
unsafe extern "C" fn sweep() {
    sweep_asm!(concat!(
        r"
        mov bp, cx
        cmp dword ptr [bp + {columns}], 0
        jle .Lsweep_done
        mov [bp + {pattern}], eax
        mov [bp + {kept}], edx
        mov [bp + {corner}], di
        mov es, [bx]
        mov [bp + {segment}], es
        mov eax, [bx + 4]
        mov [bp + {pitch}], eax
        # Straight code does not align its stores, so in video memory every span counts as long.
        mov ax, [bx + 2]
        dec ax
        and ax, {straight} + 1
        mov [bp + {long}], ax
        mov si, [bp + {waiting}]
        mov cx, [si + {until}]

    .Lsweep_skip:
        cmp cx, -1
        je .Lsweep_done
        mov dx, cx
        imul cx, [bp + {pitch}]
        add cx, [bp + {corner}]
        mov [bp + {end_offset}], cx
        mov di, [si]
    .Lsweep_partner:
        cmp [di + {until}], dx
        jne .Lsweep_done
    2:  mov bx, di
        mov di, [di]

    .Lsweep_two:
        mov [bp + {waiting}], di
        mov cx, [si + {bottom}]
        cmp cx, [bx + {bottom}]
        jbe 3f
        mov cx, [bx + {bottom}]
    3:  cmp [di + {until}], cx
        jb .Lsweep_chain
        ",
        start_slab!(),
        r"
        call dword ptr [bp + {spans}]
        # An edge that starts here takes the place of one that has ended.
        mov dx, [bp + {end}]
        mov di, [bp + {waiting}]
        cmp [di + {until}], dx
        jne 3f
        cmp [si + {bottom}], dx
        jne 2b
        mov si, di
        mov di, [di]
        cmp [bx + {bottom}], dx
        jne .Lsweep_two
        jmp .Lsweep_partner
    3:  cmp word ptr [di + {until}], -1
        je .Lsweep_done

    .Lsweep_chain:
        mov [bp + {active}], si
        mov [si], bx
        mov word ptr [bx], 0
        mov [si + {until}], dx
        mov [bx + {until}], dx
        jmp .Lsweep_row

    .Lsweep_admit:
        mov ax, [si]
        mov [bp + {waiting}], ax
    .Lsweep_insert:
        mov eax, [si + {column}]
        mov ecx, [si + {column} + 4]
        lea di, [bp + {active}]
    2:  mov bx, di
        mov di, [bx]
        test di, di
        jz 3f
        cmp [di + {column} + 4], ecx
        jl 2b
        jg 4f
        cmp [di + {column}], eax
        jb 2b
        # The column of an edge that has ended means nothing.
    4:  cmp [di + {bottom}], dx
        je 2b
    3:  mov [si], di
        mov [bx], si
        mov [bx + {until}], dx

    .Lsweep_row:
        mov si, [bp + {waiting}]
        mov cx, [si + {until}]
        cmp cx, dx
        je .Lsweep_admit

        # Ended edges are dropped here if they come first, and otherwise by the edge before.
        lea di, [bp + {active}]
    2:  mov di, [di]
        mov [bp + {active}], di
        test di, di
        jz .Lsweep_skip
        cmp [di + {bottom}], dx
        je 2b

    .Lsweep_edge:
        mov si, di
        mov di, [si]
        mov ax, [si + {until}]
        cmp ax, dx
        jne .Lsweep_limit
        mov ax, [si + {bottom}]
    2:  test di, di
        jz .Lsweep_until
        cmp [di + {bottom}], dx
        jne 3f
        mov di, [di]
        mov [si], di
        jmp 2b
    3:  cmp ax, [di + {bottom}]
        jbe 3f
        mov ax, [di + {bottom}]
    3:  mov ebx, [di + {column}]
        cmp ebx, [si + {column}]
        mov ebx, [di + {column} + 4]
        sbb ebx, [si + {column} + 4]
        jl .Lsweep_crossed
        mov ebx, [di + {slope}]
        cmp ebx, [si + {slope}]
        mov ebx, [di + {slope} + 4]
        sbb ebx, [si + {slope} + 4]
        jge .Lsweep_until

        # They converge. ECX = the steps that both will take, halved until they keep their order.
        push cx
        push dx
        stc
        sbb ax, dx
        movzx ecx, ax
    2:  mov eax, [si + {slope}]
        mov ebx, [si + {slope} + 4]
        sub eax, [di + {slope}]
        sbb ebx, [di + {slope} + 4]
        imul ebx, ecx
        mul ecx
        add edx, ebx
        add eax, [si + {column}]
        adc edx, [si + {column} + 4]
        cmp [di + {column}], eax
        mov eax, [di + {column} + 4]
        sbb eax, edx
        jge 3f
        shr cx, 1
        jmp 2b
    3:  pop dx
        mov ax, dx
        stc
        adc ax, cx
        pop cx

    .Lsweep_until:
        mov [si + {until}], ax
    .Lsweep_limit:
        cmp ax, cx
        jae 2f
        mov cx, ax
    2:  test di, di
        jnz .Lsweep_edge
        ",
        start_slab!(),
        r"
        mov si, [bp + {active}]
    2:  mov bx, [si]
        test bx, bx
        jz .Lsweep_done
        call dword ptr [bp + {spans}]
        mov si, [bx]
        test si, si
        jnz 2b
        mov dx, [bp + {end}]
        jmp .Lsweep_row

    .Lsweep_crossed:
        mov ax, [di]
        mov [si], ax
        mov si, di
        mov [si + {until}], dx
        jmp .Lsweep_insert

    .Lsweep_done:
        ret
        "
    ))
}
