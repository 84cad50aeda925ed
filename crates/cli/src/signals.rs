//! Puts off a signal's ending of the tool until Cargo, its emulators and its temporary files are gone.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::{flag, low_level};

use crate::sys;

/// The signal that has been put off, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether `DELAYS` is 0, in a form that a signal handler can read.
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static DELAYS: Mutex<usize> = Mutex::new(0);

/// Has SIGTERM, SIGINT and SIGHUP stop any build or emulator, and remove its folders, before they
/// end this process. At other times they end it at once. A signal that is being ignored stays so.
pub fn clean_up_on_signals() -> io::Result<()> {
    for signal in sys::ending_signals() {
        flag::register_usize(signal, Arc::clone(&PENDING), signal as usize)?;
        flag::register_conditional_default(signal, Arc::clone(&ENDS_AT_ONCE))?;
    }
    Ok(())
}

/// Whether a signal waits for every [`Delay`] to be dropped.
pub(crate) fn is_pending() -> bool {
    PENDING.load(SeqCst) != 0
}

/// Puts off signals while it lives. As a struct's last field, it lets the others clean up first.
pub(crate) struct Delay(());

impl Delay {
    pub fn begin() -> Self {
        let mut delays = DELAYS.lock().unwrap_or_else(PoisonError::into_inner);
        *delays += 1;
        ENDS_AT_ONCE.store(false, SeqCst);
        Self(())
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        let mut delays = DELAYS.lock().unwrap_or_else(PoisonError::into_inner);
        *delays -= 1;
        if *delays == 0 {
            ENDS_AT_ONCE.store(true, SeqCst);
            if is_pending() {
                // It returns only for a signal that it does not know.
                _ = low_level::emulate_default_handler(PENDING.load(SeqCst) as c_int);
            }
        }
    }
}
