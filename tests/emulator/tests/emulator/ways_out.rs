//! ways_out
