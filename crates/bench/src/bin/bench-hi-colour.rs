//! Times sprites and shapes at 16 bits.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(sprites::hi_colour_rows, shapes::hi_colour_rows);
