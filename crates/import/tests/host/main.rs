//! The importer, on files that the tests write.

mod bad_input;
mod formats;
mod models;
mod palette;
mod sheets;
mod studio;
mod write;
