//! Times drawing through `embedded-graphics`.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(8: interop::rows);
