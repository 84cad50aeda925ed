//! Times the variants of calls that other programs time.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(extras::rows);
