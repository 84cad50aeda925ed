//! VESA.
