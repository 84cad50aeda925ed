//! The names that recent errors are about, which do not fit in the errors themselves.

const KEPT: usize = 8;
/// The end of a path, after zeros if it is shorter.
pub type Name = [u8; 24];

const FORGOTTEN: Name = *b"a file\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

pub struct Names {
    names: [Name; KEPT],
    last_ticket: u16,
}

impl Names {
    pub const fn new() -> Self {
        Self { names: [[0; _]; _], last_ticket: 0 }
    }

    #[inline(always)]
    pub fn remember(&mut self, name: &[u8]) -> u16 {
        self.last_ticket = self.last_ticket.wrapping_add(1);
        let mut bytes = name.iter().rev();
        for kept in self.names[usize::from(self.last_ticket) % KEPT].iter_mut().rev() {
            *kept = bytes.next().copied().unwrap_or(0);
        }
        self.last_ticket
    }

    #[inline(always)]
    pub fn get(&self, ticket: u16) -> Name {
        let is_kept = usize::from(self.last_ticket.wrapping_sub(ticket)) < KEPT;
        *if is_kept { &self.names[usize::from(ticket) % KEPT] } else { &FORGOTTEN }
    }
}
