//! The names that recent errors are about, which do not fit in the errors themselves.

use crate::sys::shared;

const KEPT: usize = 8;
/// A name is the end of a path, after zeros if it is shorter.
pub const NAME_BYTES: usize = 24;

struct Names {
    names: [[u8; NAME_BYTES]; KEPT],
    last_ticket: u16,
}

shared!(static NAMES: Names = Names { names: [[0; _]; _], last_ticket: 0 });

/// Keeps a name, and returns a ticket for it.
#[inline(never)]
pub fn remember(name: &[u8]) -> u16 {
    NAMES.update(|names| {
        names.last_ticket = names.last_ticket.wrapping_add(1);
        let mut bytes = name.iter().rev();
        for kept in names.names[usize::from(names.last_ticket) % KEPT].iter_mut().rev() {
            *kept = bytes.next().copied().unwrap_or(0);
        }
        names.last_ticket
    })
}

/// A byte of a ticket's name, or of "a file" if that is forgotten.
#[inline(always)]
pub fn byte(ticket: u16, index: usize) -> u8 {
    const FORGOTTEN: &[u8; NAME_BYTES] = b"a file\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
    NAMES.update(|names| {
        let is_kept = usize::from(names.last_ticket.wrapping_sub(ticket)) < KEPT;
        (if is_kept { &names.names[usize::from(ticket) % KEPT] } else { FORGOTTEN })[index]
    })
}
