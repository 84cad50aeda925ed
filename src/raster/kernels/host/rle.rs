//! Run-length sprites. Each loop uses the same fields of a run as its assembly twin.

use blit13_formats::Bytes;
use blit13_formats::rle::{self, HEADER, Run};

use super::super::source::Frame;
use super::super::{Canvas, Picture, Piece};
use super::prologue::{self, Area};
use crate::colour::Pixel;
use crate::geometry::Place;

fn pixels(piece: Piece<'_>, at: u32, run: Run) -> &[u8] {
    piece.far().span(at + u32::from(HEADER), run.bytes().into())
}

/// A row of a piece of 8-bit runs as plain pixels.
pub(super) fn decode(piece: Piece, row: u32, width: u32) -> Vec<u8> {
    assert!(row < piece.rows, "a piece lacks a row");
    let (mut decoded, mut at) = (vec![0; width as usize], rle::row_start(&piece.far(), row as u16));
    loop {
        let run = Run::read(&piece.far(), at);
        decoded[run.start.into()..run.end.into()].copy_from_slice(pixels(piece, at, run));
        if run.is_last() {
            return decoded;
        }
        at += u32::from(run.stride());
    }
}

pub fn runs<P: Pixel>(canvas: &mut Canvas<P>, picture: &Picture<P>, at: Place) {
    piece(canvas, picture, &picture.only_piece().expect("the runs are in pieces"), at);
}

pub fn piece<P: Pixel>(canvas: &mut Canvas<P>, picture: &Picture<P>, piece: &Piece, at: Place) {
    let frame = picture.frame();
    if let Some(to) = prologue::enter(canvas, &frame, at) {
        rows(to, *piece, &frame);
    }
}

pub(super) fn rows(to: Area, piece: Piece, frame: &Frame) {
    let (first_row, left) = (to.hidden_rows - piece.top, to.hidden_bytes);
    assert!(first_row + to.rows <= piece.rows, "a piece lacks some rows");
    if to.bytes == frame.bytes {
        whole_rows(first_row + to.rows == frame.rows, to, piece, first_row);
    } else {
        clipped_rows(to, piece, first_row, left);
    }
}

fn whole_rows(is_to_the_end: bool, mut to: Area, piece: Piece, first_row: u32) {
    let mut at = rle::row_start(&piece.far(), first_row as u16);
    let mut run = Run::read(&piece.far(), at);
    let mut column = run.start;
    let mut rows = to.each_row();
    loop {
        let pixels = pixels(piece, at, run);
        to.row(rows.start)[column.into()..][..pixels.len()].copy_from_slice(pixels);
        column += run.bytes();
        if run.is_last() {
            rows.start += 1;
            if rows.is_empty() {
                let next = piece.far().byte(at + u32::from(run.stride()) + 2);
                return assert!(!is_to_the_end || next == rle::END, "the runs have no end");
            }
            column = column.wrapping_sub(to.bytes as u16);
        }
        at += u32::from(run.stride());
        run = Run::read(&piece.far(), at);
        column = column.wrapping_add(run.skip);
    }
}

fn clipped_rows(mut to: Area, piece: Piece, first_row: u32, left: u32) {
    let (left, right) = (left as u16, (left + to.bytes) as u16);
    for row in to.each_row() {
        let mut at = rle::row_start(&piece.far(), (first_row + row) as u16);
        loop {
            let run = Run::read(&piece.far(), at);
            let (start, end) = (run.start.max(left), run.end.min(right));
            if start < end {
                let shown = &pixels(piece, at, run)[(start - run.start).into()..];
                let place = &mut to.row(row)[(start - left).into()..(end - left).into()];
                place.copy_from_slice(&shown[..place.len()]);
            }
            if run.is_last() || run.end > right {
                break;
            }
            at += u32::from(run.stride());
        }
    }
}
