//! Times collisions and changes of form.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(4: collision::rows, convert::rows);
