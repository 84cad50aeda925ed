//! Times `embedded-graphics` at 16 bits.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(interop::hi_colour_rows);
