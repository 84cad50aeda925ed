//! What the OPL2 needs, whichever machine it is on.

const LEVELS: u8 = 0x40;
const RELEASES: u8 = 0x80;
const KEYS: u8 = 0xB0;

/// The writes that clear every register without a click, but for the fastest release: at a rate of
/// 0 a note would hang. A level of 0 is the loudest, so those come last, when the notes have died.
pub fn reset(mut write: impl FnMut(u8, u8)) {
    const PASSES: [(u8, u8, u8); 6] = [
        (LEVELS, 0x55, 0x3F),
        (RELEASES, 0x95, 0xFF),
        (KEYS, 0xBD, 0),
        (0x96, 0xF5, 0),
        (0x01, LEVELS - 1, 0),
        (LEVELS, RELEASES - 1, 0),
    ];
    for &(first, last, value) in &PASSES {
        (first..last + 1).for_each(|register| write(register, value));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_reset_never_makes_a_sounding_note_louder() {
        let (mut registers, mut writes_since_key_off) = ([0x2A; 0xF6], 0);
        super::reset(|register, value| {
            let is_sounding = registers[0xB0..=0xBD].iter().any(|key| key & 0x20 != 0);
            writes_since_key_off += usize::from(!is_sounding);
            if (0x40..=0x55).contains(&register) && value & 0x3F != 0x3F {
                // The fastest release takes 2.4 ms, and a write at least 26 us.
                assert!(writes_since_key_off * 26 > 2400, "{register:X}");
            }
            registers[usize::from(register)] = value;
        });
        for (register, &value) in registers.iter().enumerate().skip(1) {
            assert_eq!(value, if (0x80..=0x95).contains(&register) { 0xFF } else { 0 });
        }
    }
}
