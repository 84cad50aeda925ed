//! Setting an edge up: cutting it to the window's rows, and finding its column and its slope.

use super::state::{Edge, State};
use super::{FINE, MAX_EDGES, STRAIGHT};

const _: () = assert!(FINE == 16, "the assembly shifts by 4");

/// In: BX = state, EAX and EDX = X and Y of one end, ECX and EDI = those of the other. It changes
/// all five. SI is the new edge.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn add() {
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
