//! Times drawing on a hi-colour screen.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(11: vesa::rows);
