//! VESA screens.
