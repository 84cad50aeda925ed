//! Some decoders panic on a damaged file. That must reach the user as an error.

use std::cell::Cell;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use crate::error::{Error, Result};

thread_local!(static IS_DECODING: Cell<bool> = const { Cell::new(false) });

pub fn without_panics<T>(
    format: &str,
    decode: impl FnOnce() -> Result<T> + UnwindSafe,
) -> Result<T> {
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_DECODING.get() {
                report(panic);
            }
        }));
    });
    IS_DECODING.set(true);
    let result = panic::catch_unwind(decode);
    IS_DECODING.set(false);
    result.unwrap_or_else(|_| Err(Error::damaged(format, "its parts contradict each other")))
}
