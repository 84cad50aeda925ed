//! backdrop
