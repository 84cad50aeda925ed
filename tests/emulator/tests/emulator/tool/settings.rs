//! The user's profile and compiler flags reach the program, and not the boot loader.

use super::install::succeed;
use super::{GAME, assert_mentions};

/// Its macros keep the checks of the other tests' builds, so that those are reused.
const MANIFEST: &str = r#"
package = { name = "tuned", edition = "2024" }
dependencies.blit13.path = "../vendor/blit13"
workspace = {}

[profile.small]
inherits = "release"
opt-level = "z"

[profile.real-mode]
inherits = "small"
debug-assertions = true
build-override.debug-assertions = false
"#;

const BUILD_SCRIPT: &str = r#"fn main() {
    println!("cargo::rustc-env=LEVEL={}", std::env::var("OPT_LEVEL").unwrap());
}"#;

const PROGRAM: &str = r#"#![no_std] #![no_main] #![allow(unexpected_cfgs)]
use blit13::prelude::*;
blit13::entry!(run);
fn run(_: &mut Pc) -> Result<(), Error> {
    blit13::println!("{} {} {}", env!("LEVEL"), cfg!(debug_assertions), cfg!(cheats));
    Ok(())
}"#;

#[test]
fn a_program_is_built_with_the_user_s_settings() {
    GAME.add_package("tuned", MANIFEST, PROGRAM);
    GAME.write("tuned/build.rs", BUILD_SCRIPT);
    let mut run = GAME.cargo("dos run --strict --headless --manifest-path tuned/Cargo.toml");
    run.env("RUSTFLAGS", "--cfg cheats -Cstrip=symbols").env_remove("CARGO_ENCODED_RUSTFLAGS");
    assert_eq!(succeed(&mut run), "z true true\n");
}

/// The target turns LLVM's fast instruction selector off. In 16-bit code, its calls expect a callee
/// to pop the pointer to a returned structure, and no callee does.
#[test]
fn an_unoptimised_program_runs() {
    GAME.add_example("slow", r#"_ = pc; blit13::println!("{}", (1..=4).sum::<u8>()); Ok(0)"#);
    let mut run = GAME.cargo("dos run --example slow --headless --time-limit 15");
    assert_eq!(succeed(run.env("CARGO_PROFILE_REAL_MODE_OPT_LEVEL", "0")), "10\n");
}

#[test]
fn the_boot_loader_is_the_same_whatever_the_settings() {
    GAME.add_example("tiny", "_ = pc; Ok(0)");
    let loader = |variables: &[(&str, &str)]| {
        succeed(GAME.cargo("dos image tiny -o tiny.img").envs(variables.iter().copied()));
        let mut mtype = std::process::Command::new("mtype");
        mtype.args(["-i", "tiny.img", "::LOADER.SYS"]).current_dir(&GAME.folder);
        mtype.output().expect("scripts/test installs mtools").stdout
    };
    let plain = loader(&[]);
    let settings =
        [("CARGO_PROFILE_REAL_MODE_OPT_LEVEL", "3"), ("RUSTFLAGS", "-Cforce-frame-pointers")];
    assert!(!plain.is_empty() && plain == loader(&settings));
}

#[test]
fn a_failure_to_pack_names_the_settings() {
    GAME.add_example("newer", r#"_ = pc; unsafe { core::arch::asm!("wbinvd") }; Ok(0)"#);
    let mut build = GAME.cargo("dos build --example newer");
    let build = build.env("CARGO_PROFILE_REAL_MODE_OPT_LEVEL", "s").output().unwrap();
    assert_mentions(&String::from_utf8_lossy(&build.stderr), &["wbinvd", "[profile.real-mode]"]);
}
