//! What the tool says of memory, and does with it.

use super::install::succeed;
use super::{GAME, assert_mentions};

#[test]
fn size_names_assets_and_causes_of_bloat() {
    let report = succeed(&mut GAME.cargo("dos size"));
    let parts =
        ["ZOESSPIN.EXE", "::art::SHIP\n", " 0  floats\n", " 0  sorting\n", "DOS must have "];
    assert_mentions(&report, &parts);

    GAME.add_example(
        "bloated",
        r#"extern crate alloc;
        let map: alloc::collections::BTreeMap<_, _> = pc.args().line().bytes().zip(0u8..).collect();
        blit13::println!("{:?} {}", map, pc.free_memory() as f32 / 3.0);
        Ok(0)"#,
    );
    let report = succeed(&mut GAME.cargo("dos size bloated"));
    assert_mentions(&report, &["floats: ", "`Debug` formatting: ", "sorting: ", "collections: "]);
}

#[test]
fn size_names_what_was_inlined() {
    GAME.add_example(
        "inlined",
        "fn churn(seed: u32) -> u32 {
            let mut state = core::hint::black_box([seed; 4]);
            macro_rules! twice { ($it:expr) => {{ $it; $it }} }
            twice!(twice!(twice!(twice!(twice!(twice!(state = core::hint::black_box(state)))))));
            state[0]
        }
        Ok(churn(pc.free_memory()) as u8)",
    );
    assert_mentions(&succeed(&mut GAME.cargo("dos size inlined")), &["  churn (inlined.rs)\n"]);
}

#[test]
fn the_simulator_has_what_the_built_program_would() {
    GAME.write(
        "examples/roomy.rs",
        r#"#![cfg_attr(target_os = "none", no_std, no_main)]
        use blit13::prelude::*;
        blit13::entry!(run);
        blit13::far_array! { static MAP: FarArray<u8> = [7; 200_000]; }
        fn run(pc: &mut Pc) -> Result<u8, Error> { Ok(MAP.at(pc.args().line().len())) }
        #[test]
        fn free() { println!("free: {};", blit13::simulator::Simulator::new().play(run).free_memory); }"#,
    );
    succeed(&mut GAME.cargo("dos build --example roomy"));
    let report = succeed(&mut GAME.cargo("dos size roomy"));
    let total = report.lines().find_map(|line| line.trim().strip_prefix("total")).unwrap();
    let total: u32 = total.split_whitespace().next().unwrap().parse().unwrap();
    let test = "test --example roomy -- --nocapture";
    assert!(total > 200_000 + 0x1_0000);
    assert_mentions(&succeed(&mut GAME.cargo(test)), &[&format!("free: {};", 600 * 1024 - total)]);
}

#[test]
fn the_manifest_can_fix_the_stack() {
    let program = "#![no_std] #![no_main]
        blit13::entry!(run);
        fn run(_: &mut blit13::pc::Pc) -> Result<u8, blit13::prelude::Error> {
            Ok(core::hint::black_box(&[1; 5000].map(core::hint::black_box))[9])
        }";
    let build = |stack: &str| {
        let manifest = format!(
            r#"package = {{ name = "fixed", edition = "2024", metadata.dos.stack = {stack} }}
            dependencies.blit13.path = "../vendor/blit13"
            workspace = {{}}"#
        );
        GAME.add_package("fixed", &manifest, program);
        let output = GAME.cargo("dos build --manifest-path fixed/Cargo.toml").output().unwrap();
        String::from_utf8_lossy(&output.stderr).into_owned()
    };
    assert_mentions(&build("40000"), &["Packed", " 40000 stack"]);
    assert_mentions(&build("4000"), &["gives only 4000", "raise or remove"]);
    assert_mentions(&build("63000"), &["lower `stack`"]);
    assert_mentions(&build(r#""big""#), &["give a number of bytes"]);
}
