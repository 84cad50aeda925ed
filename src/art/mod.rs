//! Art from files.
