//! A simulated VESA card.

#[derive(Default)]
pub struct Card;
