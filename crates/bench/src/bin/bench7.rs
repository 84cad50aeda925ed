//! Times sprites and shapes in hi-colour.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(7: sprites::hi_colour_rows, shapes::hi_colour_rows);
