//! Polygons and solids.
