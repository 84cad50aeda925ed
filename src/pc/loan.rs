//! The borrow that an open device has of its part of the PC.

use core::marker::PhantomData;

/// A borrow that lasts until it is dropped, as the device's hooks do. A bare `PhantomData` would
/// end at the last use, and let the device be opened again over itself:
///
/// ```compile_fail,E0499
/// fn game(pc: &mut blit13::pc::Pc) {
///     let _first = pc.keyboard.capture();
///     let _second = pc.keyboard.capture();
/// }
/// ```
#[derive(Debug)]
pub(super) struct Loan<'a>(PhantomData<&'a ()>);

impl Loan<'_> {
    pub const fn new() -> Self {
        Self(PhantomData)
    }
}

impl Drop for Loan<'_> {
    #[inline(always)]
    fn drop(&mut self) {}
}
