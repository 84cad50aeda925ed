//! The sweep down a polygon's edges. It cuts the rows into slabs, in which no edge starts, ends or
//! crosses another, and hands each pair of edges in a slab to a span loop.

use core::arch::asm;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::{STRAIGHT, Spans};
use crate::raster::kernels::spans::{Clip, FINE, Ink, MAX_EDGES};
use crate::sys::Target;

const _: () = assert!(FINE == 16, "the assembly shifts by 4");

/// The start of an edge, and the head of a chain of them.
#[repr(C)]
pub(super) struct Link {
    pub next: u16,
    /// The row at which the sweep must look at it: at first its top, and then the first in which
    /// it or the next edge ends, or the two may have crossed.
    pub until: u16,
}

/// One side of a polygon, part way down. Columns have 32 bits of fraction.
#[repr(C)]
pub(super) struct Edge {
    pub link: Link,
    pub bottom: u16,
    /// Not 0 if it crosses a side of the window. Storing `bottom` as a dword clears it.
    pub strays: u16,
    /// Its whole part is the first pixel right of the edge in the current row.
    pub column: i64,
    /// What a row adds to the column.
    pub slope: i64,
}

#[repr(C)]
pub(super) struct State {
    /// The edges yet to be reached, from the top. The last leads back here, to row FFFFh.
    pub waiting: Link,
    /// Those in the current row, from the left. The last leads to 0.
    pub active: Link,
    /// The bytes of `edges` that are in use.
    pub used: u16,
    /// The target's: its pitch, with a 1 in the top half.
    pub step: u32,
    pub clip: Clip,
    /// The last shifted X that needs no cutting.
    pub reach: i32,
    pub ink: Ink,
    pub spans: Spans,
    pub segment: u16,
    /// The offset of the window's top left pixel.
    pub corner: u16,
    /// The offset of column 0 in the slab's first row.
    pub offset: u16,
    /// Minus the slab's rows. It makes a dword with either neighbour.
    pub count: u16,
    /// The shortest span that is not drawn by straight code. It is 0 in video memory.
    pub long: u16,
    /// The row after the slab, and the offset of its column 0.
    pub end: u16,
    pub end_offset: u16,
    pub edges: [Edge; MAX_EDGES],
}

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

/// In: BX = state, EAX and EDX = X and Y of one end, ECX and EDI = those of the other. It changes
/// all five. SI is the new edge.
#[unsafe(naked)]
unsafe extern "C" fn add() {
    sweep_asm!(
        r"
        push esi
        push ebp
        cmp edx, edi
        jle 2f
        xchg eax, ecx
        xchg edx, edi
    2:  mov si, [bx + {used}]
        cmp si, {edge_bytes} * {max_edges}
        jae 9f
        lea si, [bx + si + {edges}]

        # EDI = the fine height, and EDX and EBP = the top and bottom rows.
        mov ebp, edi
        sub edi, edx
        add edx, [bx + {shift} + 4]
        add ebp, [bx + {shift} + 4]
        sar ebp, 4
        cmp ebp, [bx + {rows}]
        jle 2f
        mov ebp, [bx + {rows}]
    2:  mov [si + {column}], edx
        sar edx, 4
        jns 2f
        xor edx, edx
    2:  cmp edx, ebp
        jge 9f
        mov [si + {until}], dx
        mov [si + {bottom}], ebp
        add word ptr [bx + {used}], {edge_bytes}

        # EBP = the lead: the fine steps from the upper end down to the middle of the top row.
        shl edx, 4
        lea ebp, [edx + 15]
        sub ebp, [si + {column}]

        # An X left of the window is a large unsigned number.
        add eax, [bx + {shift}]
        add ecx, [bx + {shift}]
        cmp eax, [bx + {reach}]
        ja 5f
        cmp ecx, [bx + {reach}]
        ja 5f

        # The slope, rounded down. ECX gathers the whole part of the column.
    4:  xchg eax, ecx
        sub eax, ecx
        cdq
        idiv edi
        test edx, edx
        jns 2f
        dec eax
        add edx, edi
    2:  mov [si + {slope} + 4], eax
        imul eax, ebp
        add ecx, eax
        xor eax, eax
        div edi
        mov [si + {slope}], eax

        # The column is X, plus just under one fine step, plus the slope times the lead.
        cmp ebp, 16
        jae 8f
        mul ebp
    3:  add eax, -1
        adc edx, ecx
        shrd eax, edx, 4
        sar edx, 4
        mov [si + {column}], eax
        mov [si + {column} + 4], edx

        mov dx, [si + {until}]
        lea di, [bx + {waiting}]
    2:  mov bx, di
        mov di, [bx]
        cmp [di + {until}], dx
        jb 2b
        mov [si], di
        mov [bx], si
    9:  pop ebp
        pop esi
        ret

        # An edge that is wholly to one side fills the same pixels if it runs down that side. Only
        # its column's low word says so. The rest puts it far out, where no other edge crosses it.
    5:  mov edx, -0x40000000
        test eax, ecx
        js 6f
        mov edx, [bx + {reach}]
        cmp eax, edx
        jle 7f
        cmp ecx, edx
        jle 7f
        add edx, 0x40000000
    6:  mov eax, edx
        mov ecx, edx
        jmp 4b
    7:  inc word ptr [si + {strays}]
        jmp 4b

        # The window cuts off its top, so the lead is long and the slope's remainder counts.
    8:  mov eax, edx
        mul ebp
        div edi
        mov edi, eax
        mov eax, [si + {slope}]
        mul ebp
        add eax, edi
        adc edx, 0
        jmp 3b
        "
    )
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
