//! The MZ executable format.

use super::code::Code;
use super::{PARAGRAPH, SEGMENT};

const PAGE: usize = 512;
const RELOCATION_TABLE: usize = 0x1C;
/// DOS puts this block in front of every program.
const PROGRAM_SEGMENT_PREFIX: usize = 256;

/// The parts of a program, in the order that they are loaded, each on a paragraph.
pub struct Image<'a> {
    pub far: &'a [u8],
    pub code: &'a Code,
    pub entry: u32,
    /// The start of the near segment.
    pub near: &'a [u8],
    /// Where in `near` there is a word that counts paragraphs from the start of the code.
    pub near_relocations: &'a [usize],
}

/// The bytes that DOS must have free to load a program.
pub fn memory(far: usize, code: usize) -> usize {
    PROGRAM_SEGMENT_PREFIX + (paragraphs(far) + paragraphs(code)) * PARAGRAPH + SEGMENT
}

impl Image<'_> {
    /// The file. Every part must have been checked against its limit.
    pub fn to_exe(&self) -> Vec<u8> {
        let mut image = Vec::new();
        let [_, code, near] = [self.far, &self.code.bytes, self.near].map(|part| {
            let start = image.len();
            image.extend(part);
            image.resize(image.len().next_multiple_of(PARAGRAPH), 0);
            start
        });
        let in_code = self.code.relocations.iter().map(|at| code + at);
        let relocations =
            Vec::from_iter(in_code.chain(self.near_relocations.iter().map(|at| near + at)));
        for &at in &relocations {
            let segment = u16::from_le_bytes([image[at], image[at + 1]]);
            let segment = segment.wrapping_add((code / PARAGRAPH) as u16);
            image[at..at + 2].copy_from_slice(&segment.to_le_bytes());
        }

        let header_paragraphs = paragraphs(RELOCATION_TABLE + relocations.len() * 4);
        // DOS counts the file in whole pages, and would add the rest of the last to its needs.
        let size = (header_paragraphs * PARAGRAPH + image.len()).next_multiple_of(PAGE);
        image.resize(size - header_paragraphs * PARAGRAPH, 0);
        let rest_of_near_segment = (near + SEGMENT).saturating_sub(image.len()) / PARAGRAPH;
        let header = [
            usize::from(u16::from_le_bytes(*b"MZ")),
            0, // bytes in a last page that is not whole
            size / PAGE,
            relocations.len(),
            header_paragraphs,
            rest_of_near_segment, // least extra memory
            rest_of_near_segment, // most extra memory
            near / PARAGRAPH,     // SS
            0,                    // SP
            0,                    // checksum
            self.entry as usize,  // IP
            code / PARAGRAPH,     // CS
            RELOCATION_TABLE,
            0, // overlay
        ];
        let table = relocations.iter().flat_map(|at| [at % PARAGRAPH, at / PARAGRAPH]);
        let words = header.into_iter().chain(table);
        let mut exe = Vec::from_iter(words.flat_map(|word| (word as u16).to_le_bytes()));
        exe.resize(header_paragraphs * PARAGRAPH, 0);
        exe.extend(image);
        exe
    }
}

fn paragraphs(bytes: usize) -> usize {
    bytes.div_ceil(PARAGRAPH)
}
