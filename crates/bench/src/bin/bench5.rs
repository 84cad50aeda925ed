//! Times hi-colour and translucency.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(5: blend::rows);
