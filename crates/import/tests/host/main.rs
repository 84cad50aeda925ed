//! The importer, on files that the tests write.

mod aseprite;
mod atlases;
mod bad_input;
mod bmp;
mod budget;
mod cases;
mod formats;
mod lbm;
mod models;
mod modules;
mod palette;
mod sheets;
mod sounds;
mod studio;
mod write;
