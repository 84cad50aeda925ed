//! vesa
