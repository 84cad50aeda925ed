//! Times pixels, rectangles, lines and text.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(shapes::rows);
