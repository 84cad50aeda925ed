//! Times backdrops, presenting and whole frames.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(backdrop::rows, frames::rows);
