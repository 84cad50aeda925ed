//! Times `embedded-graphics` by itself.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(interop::idle_rows);
