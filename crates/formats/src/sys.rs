//! What safe Rust cannot say: the processor's wide division, and that some types are plain data.

#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};

use crate::fixed::{Angle, Fixed};
use crate::level::{Animation, Header, Layer, Object, Property, Shelf, Step, Tile, Tileset};
use crate::mesh::Vector;

/// Deriving these would hold up the build of the art macros behind that of another macro.
macro_rules! plain_data {
    ($($type:ty),*) => {$(
        // SAFETY: it is integers of one size, in a fixed layout, and any value of each is valid.
        unsafe impl Zeroable for $type {}
        // SAFETY: as above.
        unsafe impl Pod for $type {}
    )*};
}

plain_data!(Angle, Fixed, Vector);
plain_data!(Animation, Header, Layer, Object, Property, Shelf, Step, Tile, Tileset);

/// The low 32 bits of a quotient. The compiler's own 64-bit division is slow, and takes 1 KiB.
///
/// # Panics
/// If the divisor is zero.
#[cfg(all(target_os = "none", target_arch = "x86"))]
#[inline(always)]
pub fn divide(dividend: u64, divisor: u32) -> u32 {
    let (mut high, mut low) = ((dividend >> 32) as u32, dividend as u32);
    if high >= divisor {
        high -= high / divisor * divisor;
    }
    // SAFETY: EDX:EAX is the dividend, and becomes the remainder and the quotient. EDX is under
    // the divisor, so the division cannot fault.
    unsafe {
        core::arch::asm!(
            "div {divisor:e}",
            divisor = in(reg) divisor,
            inout("eax") low,
            inout("edx") high => _,
            options(pure, nomem, nostack),
        );
    }
    low
}

/// The low 32 bits of a quotient.
///
/// # Panics
/// If the divisor is zero.
#[cfg(not(all(target_os = "none", target_arch = "x86")))]
pub fn divide(dividend: u64, divisor: u32) -> u32 {
    (dividend / u64::from(divisor)) as u32
}
