//! Drawing and saving pictures: in one go if the canvas takes them, and otherwise in parts.

use blit13_formats::compiled::PITCH;
use blit13_formats::form::Form;

use super::kernels::{self, Loop, Picture, Source, Store, rare_sprites};
use super::{Primitive, Surface};
use crate::colour::{Index, Pixel};
use crate::error::Error;
use crate::geometry::{Place, Point, Rect, Window};

impl<P: Pixel> Surface<'_, P> {
    #[inline]
    pub(crate) fn blit(&mut self, source: &Source<P>, at: Place, inner: Loop<P>) {
        if !self.canvas.blit(source, at, inner) {
            self.blit_in_parts(source, at, inner);
        }
    }

    #[inline]
    pub(crate) fn blit_picture(&mut self, picture: &Picture<P>, at: Place, inner: Loop<P>) {
        if !self.canvas.blit_picture(picture, at, inner) {
            self.blit_picture_in_parts(picture, at, inner);
        }
    }

    #[inline]
    pub(crate) fn copy(&mut self, picture: &Picture<P>, at: Place) {
        if !self.canvas.copy(picture, at) {
            self.blit_picture_in_parts(picture, at, Loop::COPY);
        }
    }

    #[inline]
    pub(crate) fn runs(&mut self, picture: &Picture<P>, at: Place) {
        if !self.canvas.runs(picture, at) {
            self.runs_in_parts(picture, at);
        }
    }

    #[cold]
    fn blit_picture_in_parts(&mut self, picture: &Picture<P>, at: Place, inner: Loop<P>) {
        self.blit_in_parts(&picture.source(), at, inner);
    }

    #[cold]
    fn blit_in_parts(&mut self, source: &Source<P>, at: Place, inner: Loop<P>) {
        if !self.canvas.blit_large(source, at, inner) {
            let kind = &Primitive::Blit(source, at, inner);
            self.cut_up_as(&source.area().moved(at), &|band| band.blit(source, at, inner), kind);
        }
    }

    #[cold]
    fn runs_in_parts(&mut self, picture: &Picture<P>, at: Place) {
        if !self.canvas.pieces(picture, at) {
            self.cut_up(&picture.area().moved(at), &|band| band.runs_in_parts(picture, at));
        }
    }

    /// Adds a record of what shows of an area to a store.
    #[inline]
    pub(crate) fn save(&mut self, store: &mut Store, area: Rect) -> Result<(), Error> {
        if store.save(&mut self.canvas, &area) {
            return Ok(());
        }
        self.save_in_parts(store, area.corner(), area.end())
    }

    /// The same for what a picture would cover.
    #[inline]
    pub(crate) fn save_behind(
        &mut self,
        store: &mut Store,
        picture: &Picture<P>,
        at: Place,
    ) -> Result<(), Error> {
        if store.save_behind(&mut self.canvas, picture, at) {
            return Ok(());
        }
        self.save_behind_in_parts(store, picture, at)
    }

    #[cold]
    fn save_behind_in_parts(
        &mut self,
        store: &mut Store,
        picture: &Picture<P>,
        at: Place,
    ) -> Result<(), Error> {
        let area = picture.area().moved(at).rect();
        self.save_in_parts(store, area.corner(), area.end())
    }

    #[cold]
    fn save_in_parts(&mut self, store: &mut Store, corner: Point, end: Point) -> Result<(), Error> {
        let area = Window::new(Rect::between(corner, end));
        let area = self.window().clip(&area).unwrap_or(Window::EMPTY);
        self.copy_out(&area, &mut Surface::new(store.push(&area)?), Place::ZERO);
        Ok(())
    }

    /// Puts records back, as if the clip window were open, until the store is empty or has `room` bytes free.
    #[inline]
    pub(crate) fn restore(&mut self, store: &mut Store, room: u32) {
        store.restore(&mut self.canvas, room);
        if store.free() < room {
            self.restore_in_parts(store, room);
        }
    }

    #[cold]
    fn restore_in_parts(&mut self, store: &mut Store, room: u32) {
        let window = *self.window();
        self.reset_clip();
        while store.free() < room
            && let Some(record) = store.pop()
        {
            self.blit(&record, Place::ZERO, Loop::COPY);
        }
        self.canvas.set_window(&window);
    }
}

impl Surface<'_> {
    /// Draws a picture in any form, with index 0 transparent.
    #[inline]
    pub(crate) fn sprite(&mut self, picture: &Picture<Index>, at: Place) {
        kernels::sprite::<PITCH>(self, picture, at);
    }

    pub(super) fn sprite_without_code(&mut self, picture: &Picture<Index>, at: Place) {
        if self.canvas.runs(picture, at) {
        } else if self.canvas.is_in_reach() {
            rare_sprites()(self, picture, at);
        } else {
            self.cut_up(&picture.area().moved(at), &move |band| band.sprite(picture, at));
        }
    }
}

/// Draws a sprite that is plain pixels, or has its runs in pieces. It is linked on demand.
pub const RARE_SPRITES: Painter = |surface, picture, at| match picture.form() {
    Form::Keyed => surface.blit_picture(picture, at, Loop::KEYED),
    _ => _ = surface.canvas.pieces(picture, at),
};

/// A way to draw a sprite.
pub type Painter = fn(&mut Surface, &Picture<Index>, Place);
