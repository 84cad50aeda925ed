//! The near segment: statics, then the heap, then the stack.

use anyhow::{Result, ensure};
use blit13_formats::memory::{STACK_RESERVE, STACK_TOP};

use super::elf::Linked;
use super::stack::Stack;

const TOP: usize = STACK_TOP as usize;
pub const RESERVE: usize = STACK_RESERVE as usize;
/// Small functions behind pointers nest, as in formatting.
const FOR_POINTERS: usize = 1024;
const FOR_RECURSION: usize = 4096;
/// A chain through a pointer is only a guess, so it takes no more than this from the heap.
const MOST_GUESSED: usize = 14 * 1024;

/// How the stack and the heap share what the statics leave.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    /// The bytes of the statics.
    pub data: usize,
    /// The deepest chain of direct calls.
    pub direct: usize,
    /// What the stack has for certain, less the reserve.
    pub stack: usize,
    /// All that the statics, the stack and the heap can have.
    pub room: usize,
    /// Whether the stack keeps to its share. If not, it can take what the heap has not.
    pub is_fixed: bool,
}

impl Split {
    pub fn new(linked: &Linked, stack: &Stack, setting: Option<usize>) -> Self {
        let (data, room) =
            (linked.statics_end - linked.data_start, TOP - linked.data_start - RESERVE);
        let direct = stack.deepest_chain(0).bytes();
        let guess = stack.deepest_chain(1).bytes().min(MOST_GUESSED).max(direct);
        let wanted = guess + FOR_POINTERS + if stack.recurses { FOR_RECURSION } else { 0 };
        let stack = setting.unwrap_or(wanted.min(room.saturating_sub(data)).max(direct));
        Self { data, direct, stack: stack.next_multiple_of(4), room, is_fixed: setting.is_some() }
    }

    pub fn check(&self, linked: &Linked, calls: &Stack) -> Result<()> {
        let Self { data, direct, stack, room, .. } = *self;
        ensure!(
            direct <= stack,
            "a chain of calls takes {direct} bytes of stack, but `stack` under \
             [package.metadata.dos] in Cargo.toml gives only {stack}: raise or remove that. \
             The chain, with the bytes of each frame:{}",
            calls.deepest_chain(0).lines(linked)
        );
        let (remedy, chain) = match self.is_fixed {
            true => ("lower `stack` under [package.metadata.dos] in Cargo.toml", String::new()),
            false => (
                "keep large statics, constants and locals in a `FarArray`. The deepest chain of \
                 calls, with the bytes of each frame:",
                calls.deepest_chain(0).lines(linked),
            ),
        };
        ensure!(
            data + stack <= room,
            "statics take {data} bytes and the stack {stack}, {} more than the {room} that they \
             share; {remedy}{chain}",
            data + stack - room,
        );
        Ok(())
    }

    pub fn heap(&self) -> usize {
        self.room.saturating_sub(self.data + self.stack)
    }

    /// The most that the statics can take in a build. A margin for the stack gives way to them.
    pub fn data_limit(&self) -> usize {
        let stack = if self.is_fixed { self.stack } else { self.direct.next_multiple_of(4) };
        self.room.saturating_sub(stack)
    }

    /// The most that the stack can be promised, which leaves no heap.
    pub fn stack_limit(&self) -> usize {
        self.room.saturating_sub(self.data)
    }

    /// The least that SP may be before its check has to ask the runtime.
    pub fn floor(&self) -> usize {
        TOP.saturating_sub(self.stack)
    }

    /// The runtime's `Split`: the end of the heap, and how far it may grow.
    pub fn for_runtime(&self, linked: &Linked) -> [u8; 4] {
        let ceiling = self.floor() - RESERVE;
        let end = if self.is_fixed { ceiling } else { linked.statics_end };
        ((ceiling << 16 | end) as u32).to_le_bytes()
    }
}
