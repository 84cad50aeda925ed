//! The PC to emulate. Names on the command line are DOSBox's own.

use std::num::NonZeroU32;
use std::str::FromStr;

use clap::{Args, ValueEnum};

/// The emulated PC. The default has the instructions of a 386, the speed of a 486, SVGA and a
/// Sound Blaster 16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Args)]
#[command(about = None, long_about = None, next_help_heading = "Emulated PC")]
pub struct Hardware {
    /// 386 (8000 cycles), 486 (25000), pentium (77000), or a number of cycles a millisecond
    #[arg(long, default_value = "486")]
    pub speed: Speed,
    /// The video card
    #[arg(long, value_enum, default_value_t)]
    pub machine: Machine,
    /// The instructions that the processor knows
    #[arg(long, value_enum, default_value_t)]
    pub cpu: Cpu,
    /// How the processor is emulated
    #[arg(long, value_enum, default_value_t)]
    pub core: Core,
    /// The Sound Blaster
    #[arg(long, value_enum, default_value_t)]
    pub sbtype: Blaster,
}

/// Emulated instructions in each millisecond, which DOSBox calls cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(pub u32);

impl Speed {
    /// About a 386DX at 33 MHz.
    pub const I386: Self = Self(8_000);
    /// About a 486DX2 at 66 MHz.
    pub const I486: Self = Self(25_000);
    /// About a Pentium at 100 MHz.
    pub const PENTIUM: Self = Self(77_000);
}

impl Default for Speed {
    fn default() -> Self {
        Self::I486
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "386" => Ok(Self::I386),
            "486" => Ok(Self::I486),
            "pentium" => Ok(Self::PENTIUM),
            number => NonZeroU32::from_str(number)
                .map(|cycles| Self(cycles.get()))
                .map_err(|_| "give 386, 486, pentium, or a number of cycles above 0"),
        }
    }
}

/// The video card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Machine {
    /// S3 Trio with VBE 2.0
    #[default]
    SvgaS3,
    /// S3 Trio with VBE 2.0 and no linear frame buffer
    VesaNolfb,
    /// S3 Trio with VBE 1.2
    VesaOldvbe,
    /// Tseng ET4000, with no VBE
    SvgaEt4000,
    /// Paradise PVGA1A, with no VBE
    SvgaParadise,
    /// Plain VGA
    Vgaonly,
    /// EGA, which lacks mode 13h
    Ega,
    /// CGA, which lacks mode 13h
    Cga,
    /// Hercules, which lacks mode 13h
    Hercules,
}

/// The Sound Blaster. Each has an AdLib's chip too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Blaster {
    /// Sound Blaster 16
    #[default]
    Sb16,
    /// Sound Blaster Pro 2
    Sbpro2,
    /// Sound Blaster 2.0
    Sb2,
    /// Sound Blaster 1.5, which must be told to play each block
    Sb1,
    /// No sound card
    None,
}

/// The instructions that the processor knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Cpu {
    /// A 386, which refuses newer instructions
    #[default]
    #[value(name = "386")]
    I386,
    /// A 486
    #[value(name = "486_slow", alias = "486")]
    I486,
    /// A Pentium
    #[value(name = "pentium_slow", alias = "pentium")]
    Pentium,
}

/// How the processor is emulated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Core {
    /// Interpreted, so that timing repeats exactly
    #[default]
    Normal,
    /// Recompiled, for speeds that the host cannot interpret
    Dynamic,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_speed_is_a_preset_or_a_number() {
        assert_eq!("386".parse(), Ok(Speed(8_000)));
        assert_eq!("Pentium".parse(), Ok(Speed::PENTIUM));
        assert_eq!("20000".parse(), Ok(Speed(20_000)));
        for bad in ["0", "-5", "fast", ""] {
            assert!(bad.parse::<Speed>().unwrap_err().contains("pentium"));
        }
    }
}
