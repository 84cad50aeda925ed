//! Saving rectangles in a [`Store`], and putting them back.

use blit13_formats::REACH;

use super::super::{Canvas, Picture, Store};
use super::prologue::locate;
use crate::colour::Pixel;
use crate::geometry::{Place, Rect, Window};

pub fn save<P: Pixel>(store: &mut Store, canvas: &mut Canvas<P>, area: &Rect) -> bool {
    save_area(store, canvas, &Window::new(*area))
}

fn save_area<P: Pixel>(store: &mut Store, canvas: &mut Canvas<P>, area: &Window) -> bool {
    assert!(canvas.is_in_reach(), "the loop cannot take this canvas");
    let area = canvas.window().clip(area).unwrap_or(Window::EMPTY);
    let Ok(mut record) = store.push::<P>(&area) else { return false };
    if !area.is_empty() {
        let (mut from, mut to) = (locate(canvas, &area), locate(&mut record, &area));
        assert!(Store::record_bytes(to.bytes, to.rows) <= REACH, "a record passes its segment");
        from.each_row().for_each(|row| to.row(row).copy_from_slice(from.row(row)));
    }
    true
}

pub fn save_behind<P: Pixel>(
    store: &mut Store,
    canvas: &mut Canvas<P>,
    picture: &Picture<P>,
    at: Place,
) -> bool {
    save_area(store, canvas, &picture.area().moved(at))
}

pub fn restore<P: Pixel>(store: &mut Store, canvas: &mut Canvas<P>, room: u32) {
    while let free = store.free
        && free < room
        && let Some(record) = store.pop::<P>()
    {
        let area = record.area();
        if area.is_empty() {
            continue;
        } else if !canvas.whole().holds(&area) {
            store.free = free;
            return;
        }
        super::mark(canvas, &area);
        let mut to = locate(canvas, &area);
        for row in to.each_row() {
            let pixels = record.far.span(row * to.bytes, to.bytes);
            to.row(row).copy_from_slice(pixels);
        }
    }
}
