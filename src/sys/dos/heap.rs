//! The heap of `alloc`. It starts after the statics, and grows toward the stack as it must.

use core::alloc::{GlobalAlloc, Layout};
use core::ptr::{self, NonNull};

use linked_list_allocator::Heap;
use spin::mutex::SpinMutex;

use super::stack::{Split, split};
use super::{peak, shutdown};
use crate::sys::exit_code;

/// How much it grows by at a time.
const STEP: usize = 512;
/// The least that the allocator can start with.
const LEAST: usize = 16;

struct NearHeap(SpinMutex<Heap>);

#[global_allocator]
static HEAP: NearHeap = NearHeap(SpinMutex::new(Heap::empty()));

/// Where a heap ends, and by how much it could still grow.
fn end_and_room(heap: &Heap) -> (usize, usize) {
    unsafe extern "C" {
        static __bss_end: u8;
    }
    let end = if heap.bottom().is_null() { &raw const __bss_end } else { heap.top() }.addr();
    (end, usize::from(split().read().ceiling).saturating_sub(end) & !3)
}

/// Adds a step to a heap, if some bytes could then fit.
fn grow(heap: &mut Heap, wanted: usize) -> Option<()> {
    let (end, room) = end_and_room(heap);
    if room < LEAST || wanted > heap.free() + room {
        return None;
    }
    let bytes = room.min(STEP);
    split().update(|split| Split { heap_end: split.heap_end.max((end + bytes) as u16), ..split });
    // SAFETY: the bytes follow the heap, or the statics, and the stack now keeps out of them.
    unsafe {
        if heap.bottom().is_null() {
            heap.init(ptr::with_exposed_provenance_mut(end), bytes);
        } else {
            heap.extend(bytes);
        }
    }
    Some(())
}

// SAFETY: `Heap` hands out each byte once, from memory that nothing else uses.
unsafe impl GlobalAlloc for NearHeap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let mut heap = self.0.lock();
        loop {
            if let Ok(block) = heap.allocate_first_fit(layout) {
                peak::record_heap(heap.used());
                return block.as_ptr();
            } else if grow(&mut heap, layout.size()).is_none() {
                return ptr::null_mut();
            }
        }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller gives back what `alloc` returned for this layout.
        unsafe { self.0.lock().deallocate(NonNull::new_unchecked(pointer), layout) };
    }
}

#[alloc_error_handler]
fn on_full_heap(layout: Layout) -> ! {
    let heap = HEAP.0.lock();
    let (wanted, free) = (layout.size(), heap.free() + end_and_room(&heap).1);
    drop(heap);
    let pieces = if wanted <= free { ", but not in one piece" } else { "" };
    shutdown::fail_with(
        exit_code::PANIC,
        format_args!(
            "The heap is full: {wanted} bytes were asked for and {free} are free{pieces}. Keep large \
             data in a far array: `FarArray` or `FarVec`."
        ),
    )
}
