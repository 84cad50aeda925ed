//! Times collisions and changes of form.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!("BENCH4.TXT": collision, convert);
