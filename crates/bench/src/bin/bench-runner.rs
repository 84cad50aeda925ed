//! The front of `BENCH.EXE`, which runs the other programs once `scripts/bench --exe` has joined them on.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(=> blit13_bench::run_parts);
