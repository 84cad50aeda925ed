//! Times tile maps at 16 bits.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(tiles::hi_colour_rows);
