//! Times collisions, and making one picture from another.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(collision::rows, convert::rows);
