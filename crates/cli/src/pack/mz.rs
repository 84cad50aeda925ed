//! The MZ executable format.

use super::SEGMENT;

const PARAGRAPH: usize = 16;
const PAGE: usize = 512;
const HEADER: usize = 32;
const RELOCATION_TABLE: usize = 0x1C;
/// DOS puts this block in front of every program.
const PROGRAM_SEGMENT_PREFIX: usize = 256;

/// The parts of a program, in the order that they are loaded, each on a paragraph.
pub struct Image<'a> {
    pub far: &'a [u8],
    pub code: &'a [u8],
    /// Stored at the start of the near segment; the program moves it above its stack.
    pub data: &'a [u8],
    pub entry: usize,
}

impl Image<'_> {
    fn code_segment(&self) -> usize {
        paragraphs(self.far)
    }

    fn near_segment(&self) -> usize {
        self.code_segment() + paragraphs(self.code)
    }

    /// The bytes that DOS must have free to load it.
    pub fn memory(&self) -> usize {
        PROGRAM_SEGMENT_PREFIX + self.near_segment() * PARAGRAPH + SEGMENT
    }

    /// The file. Every part must have been checked against its limit.
    pub fn to_exe(&self) -> Vec<u8> {
        let size = HEADER + (self.near_segment() + paragraphs(self.data)) * PARAGRAPH;
        let rest_of_near_segment = SEGMENT / PARAGRAPH - paragraphs(self.data);
        let header = [
            usize::from(u16::from_le_bytes(*b"MZ")),
            size % PAGE,
            size.div_ceil(PAGE),
            0, // relocations
            HEADER / PARAGRAPH,
            rest_of_near_segment, // least extra memory
            rest_of_near_segment, // most extra memory
            self.near_segment(),  // SS
            0,                    // SP
            0,                    // checksum
            self.entry,           // IP
            self.code_segment(),  // CS
            RELOCATION_TABLE,
        ];
        let header = header.map(|word| (word as u16).to_le_bytes());

        let mut exe = Vec::with_capacity(size);
        for part in [header.as_flattened(), self.far, self.code, self.data] {
            exe.extend(part);
            exe.resize(exe.len().next_multiple_of(PARAGRAPH), 0);
        }
        exe
    }
}

fn paragraphs(part: &[u8]) -> usize {
    part.len().div_ceil(PARAGRAPH)
}
