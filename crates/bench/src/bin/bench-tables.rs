//! Times translucency tables and the palette.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13_bench::program!(tables::rows, palette::rows);
