//! Hints for a compiler that has only seven registers.

/// Reads a value from memory again, at just this point. The compiler would otherwise keep an
/// earlier copy, or work out both ways of a branch ahead of it, and spill registers to do so.
#[inline(always)]
pub fn reread<T: Copy>(value: &T) -> T {
    // SAFETY: a reference is valid to read.
    unsafe { core::ptr::read_volatile(value) }
}

/// Moves a branch out of line. Unlike `cold_path`, it works in a build that is optimised for size.
#[cold]
#[inline(always)]
pub fn rarely() {}
