//! Times hi-colour blends and layers.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(blend::rows);
