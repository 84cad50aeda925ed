//! The library on the host: seeded property tests against naive references, and whole programs.

mod art;
mod backdrop;
mod blend;
mod blits;
mod devices;
mod errors;
mod far;
mod files;
mod fixed;
mod imf;
mod interop;
mod joystick;
mod level;
mod making;
mod own_shapes;
mod parts;
mod picture;
mod polygon;
mod programs;
mod screen;
mod shapes;
mod solid;
mod sound;
mod sprites;
mod structure;
mod vesa;
