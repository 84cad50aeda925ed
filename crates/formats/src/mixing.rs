//! Tables that mix palette indices.
