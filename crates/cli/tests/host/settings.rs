//! The user's profile and compiler flags. No case gets as far as compiling.

use std::fs;
use std::process::Command;

use crate::elf::assert_mentions;
use crate::selection::workspace;

/// What the tool says to a build with these additions to the manifest, Cargo's configuration and
/// the environment. The library has no link script, so settings that pass end at its lack.
fn answer(manifest: &str, config: &str, variables: &[(&str, &str)]) -> String {
    let (root, _) = workspace("", &["src/main.rs"]);
    let root = root.path();
    let members = fs::read_to_string(root.join("Cargo.toml")).unwrap();
    fs::write(root.join("Cargo.toml"), format!("{members}\n{manifest}")).unwrap();
    fs::create_dir(root.join(".cargo")).unwrap();
    fs::write(root.join(".cargo/config.toml"), config).unwrap();
    let target = concat!(env!("CARGO_MANIFEST_DIR"), "/../../i386-dos.json");
    fs::copy(target, root.join("blit13/i386-dos.json")).unwrap();

    let mut tool = Command::new(env!("CARGO_BIN_EXE_cargo-dos"));
    tool.args(["build", "--package", "game"]).current_dir(root);
    tool.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    let output = tool.envs(variables.iter().copied()).output().unwrap();
    String::from_utf8(output.stderr).unwrap()
}

const PASSED: &[&str] = &["cannot read the link script"];
const NATIVE: &str = "rustflags = ['-C', 'target-cpu=native']";

#[test]
fn a_flag_that_cannot_work_is_named_with_a_remedy() {
    for (flags, option) in [
        ("--cfg x -C target-cpu=native", "target-cpu=native"),
        ("-Ctarget_cpu=i686", "target_cpu=i686"),
        ("-Ctarget-feature=+crt-static,+sse2", "target-feature=+crt-static,+sse2"),
        ("-Clink-arg=-s", "link-arg=-s"),
        ("--codegen panic=unwind", "panic=unwind"),
        ("--codegen=relocation-model=pic", "relocation-model=pic"),
        ("-Cinstrument-coverage", "instrument-coverage"),
        ("-Clinker=clang", "linker=clang"),
        ("-C link-arg=-fuse-ld=mold", "link-arg=-fuse-ld=mold"),
        ("-C link-arg=-Wl,-rpath,lib", "link-arg=-Wl,-rpath,lib"),
    ] {
        let named = format!("`-C {option}` from RUSTFLAGS cannot work");
        assert_mentions(&answer("", "", &[("RUSTFLAGS", flags)]), &[&named, "cfg(not(target_os"]);
    }
    let harmless = "-Dwarnings -Ctarget-cpu=i386 -Ctarget-feature=+crt-static -Clink-arg=-Map=a -Cstrip=symbols";
    assert_mentions(&answer("", "", &[("RUSTFLAGS", harmless)]), PASSED);
}

#[test]
fn flags_come_from_where_cargo_takes_them() {
    let build = format!("[build]\n{NATIVE}");
    assert_mentions(&answer("", &build, &[]), &["`build.rustflags`"]);
    assert_mentions(&answer("", &build, &[("RUSTFLAGS", "")]), PASSED);
    assert_mentions(
        &answer("", &format!("{build}\n[target.i386-dos]\nrustflags = '-g'"), &[]),
        PASSED,
    );
    for (table, is_for_dos) in [
        ("i386-dos", true),
        (r#"'cfg(target_os = "none")'"#, true),
        (r#"'cfg(not(target_os = "none"))'"#, false),
        ("x86_64-unknown-linux-gnu", false),
    ] {
        let expected = if is_for_dos { &["from `target.", "cannot work"] } else { PASSED };
        assert_mentions(&answer("", &format!("[target.{table}]\n{NATIVE}"), &[]), expected);
    }
    let encoded = [("CARGO_ENCODED_RUSTFLAGS", "-C\x1flinker=a b"), ("RUSTFLAGS", "-g")];
    assert_mentions(&answer("", "", &encoded), &["`-C linker=a b` from CARGO_ENCODED_RUSTFLAGS"]);
    let for_dos = "CARGO_TARGET_I386_DOS_RUSTFLAGS";
    assert_mentions(&answer("", "", &[(for_dos, "-Ctarget-cpu=i486")]), &[for_dos]);
}

#[test]
fn a_profile_that_unwinds_is_refused_unless_it_is_the_host_s() {
    let profiles = "[profile.real-mode]\ninherits = 'small'\n\
                    [profile.small]\ninherits = 'release'\npanic = 'unwind'";
    let refusal = ["in [profile.small] cannot work", r#"set `panic = "abort"`"#];
    assert_mentions(&answer(profiles, "", &[]), &refusal);
    assert_mentions(&answer(profiles, "[profile.real-mode]\npanic = 'abort'", &[]), PASSED);
    let variable = [("CARGO_PROFILE_REAL_MODE_PANIC", "unwind")];
    assert_mentions(&answer("", "", &variable), &["in [profile.real-mode] cannot work"]);
    assert_mentions(&answer("[profile.release]\npanic = 'unwind'", "", &[]), PASSED);
}
