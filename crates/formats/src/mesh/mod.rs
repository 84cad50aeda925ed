//! Meshes and their BSP trees.
