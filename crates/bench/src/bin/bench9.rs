//! Times loading, and text in a font from a pack.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(9: load::rows);
