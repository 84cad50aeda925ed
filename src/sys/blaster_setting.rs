//! The `BLASTER` variable, which says where a Sound Blaster is.

/// Where the card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub base: u16,
    pub irq: u8,
    /// The channel for 8-bit DMA.
    pub dma: u8,
}

impl Setting {
    /// Reads a value such as `A220 I5 D1 T3`, up to a zero. It is `None` if no card can be there,
    /// so that a slip never takes the ports, the interrupt or the channel of a disk or the keyboard.
    pub fn parse(mut next_byte: impl FnMut() -> u8) -> Option<Self> {
        // Each is read as hex, which is what a base is.
        let (mut numbers, mut field) = ([0u16, 0, 1, 0], 3);
        loop {
            match next_byte() {
                0 => break,
                digit @ b'0'..=b'9' => {
                    numbers[field] = numbers[field] << 4 | u16::from(digit - b'0')
                }
                b':' | b'=' => {}
                other => {
                    field = b"aid".iter().position(|&letter| letter == other | 0x20).unwrap_or(3);
                    numbers[field] = 0;
                }
            }
        }
        let [base, irq, dma, _] = numbers;
        let irq = match irq {
            // An AT has that wire on its second controller.
            2 => 9,
            3 | 5 | 7 | 9 => irq,
            0x10..=0x12 => irq - 6,
            _ => return None,
        };
        ((0x210..=0x280).contains(&base) && base % 16 == 0 && matches!(dma, 0 | 1 | 3))
            .then_some(Self { base, irq: irq as u8, dma: dma as u8 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Option<(u16, u8, u8)> {
        let mut bytes = text.bytes();
        Setting::parse(|| bytes.next().unwrap_or(0)).map(|it| (it.base, it.irq, it.dma))
    }

    #[test]
    fn a_setting_is_read_as_people_and_installers_write_it() {
        assert_eq!(parse("A220 I7 D1 H5 P330 E620 T6"), Some((0x220, 7, 1)));
        assert_eq!(parse("  t4 d3\ti10 a240 "), Some((0x240, 10, 3)));
        assert_eq!(parse("A220I05D0"), Some((0x220, 5, 0)));
        assert_eq!(parse("A:220 I:2"), Some((0x220, 9, 1)));
    }

    #[test]
    fn a_setting_that_names_another_device_is_refused() {
        for text in ["", "yes", "I5 D1", "A220 D1", "A170 I5", "A221 I5", "A220 I1", "A220 I5 D2"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
