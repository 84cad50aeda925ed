//! The heap of `alloc`: what the statics leave of the near segment.

use core::alloc::{GlobalAlloc, Layout};
use core::ptr::{self, NonNull};

use linked_list_allocator::Heap;
use spin::mutex::SpinMutex;

struct NearHeap(SpinMutex<Heap>);

#[global_allocator]
static HEAP: NearHeap = NearHeap(SpinMutex::new(Heap::empty()));

// SAFETY: `Heap` hands out each byte once, from memory that nothing else uses.
unsafe impl GlobalAlloc for NearHeap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe extern "C" {
            static mut __bss_end: u8;
            static __guard_start: u8;
        }
        let (start, end) = (&raw mut __bss_end, &raw const __guard_start);
        let mut heap = self.0.lock();
        // Starting here keeps the allocator out of programs that never allocate.
        if heap.bottom().is_null() {
            let start = ptr::with_exposed_provenance_mut::<u8>(start.addr());
            // SAFETY: the link script leaves these bytes free.
            unsafe { heap.init(start, end.addr() - start.addr()) };
        }
        heap.allocate_first_fit(layout).map_or(ptr::null_mut(), NonNull::as_ptr)
    }

    #[inline(never)]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller gives back what `alloc` returned for this layout.
        unsafe { self.0.lock().deallocate(NonNull::new_unchecked(pointer), layout) };
    }
}
