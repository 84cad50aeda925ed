//! Times shapes, text and tile maps.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(3: shapes::rows, tiles::rows);
