//! Times far arrays, near copies and fixed-point arithmetic.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(arrays::far, arrays::near, fixed::rows);
