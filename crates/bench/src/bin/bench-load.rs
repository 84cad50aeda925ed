//! Times loading.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(load::rows);
