//! The loop of a CRC-32.

/// Adds some bytes to a reflected CRC, with its table.
pub fn crc32(table: &[u32; 256], sum: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(sum, |sum, byte| (sum >> 8) ^ table[usize::from(sum as u8 ^ byte)])
}
