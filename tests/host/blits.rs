//! blits
