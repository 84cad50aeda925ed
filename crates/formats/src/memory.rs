//! What the runtime, the simulator and the packer agree on about a program's memory.

/// About the most that DOS and its drivers leave free of the 640 KiB.
pub const USUALLY_FREE: u32 = 600 * 1024;
/// The bytes of the back buffer, and of the strip that a hi-colour frame is composed in.
pub const SCREEN_BUFFER: u32 = 64_000;
/// The offset in the near segment at which the stack starts.
pub const STACK_TOP: u16 = 0xFFF0;
/// Kept free under the stack for interrupt handlers, DOS and the BIOS, which run on it.
pub const STACK_RESERVE: u16 = 2048;
/// Where in Cargo's target folder a build notes the bytes that DOS must have free to load a program.
/// The file is named after the program's crate.
pub const LOAD_SIZES: &str = "dos-sizes";

/// The most that a run used, in bytes. It leaves this in the file that `BLIT13_PEAK` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peak {
    /// What DOS must have free: from the program's start to the end of its highest block.
    pub memory: u32,
    /// Of the near heap.
    pub heap: u32,
    /// Of the stack, interrupts and the BIOS included.
    pub stack: u32,
}

impl Peak {
    /// The contents of the file.
    pub fn to_bytes(self) -> [[u8; 4]; 3] {
        [self.memory.to_le_bytes(), self.heap.to_le_bytes(), self.stack.to_le_bytes()]
    }

    /// `None` if the file is cut short.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let [memory, heap, stack] = bytes.as_chunks().0.first_chunk()?.map(u32::from_le_bytes);
        Some(Self { memory, heap, stack })
    }
}

/// Stands for a frame's number, in what a scripted run keeps, on a picture of a screen as it closed.
pub const CLOSING_FRAME: u32 = u32::MAX;
