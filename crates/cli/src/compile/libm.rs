//! Keeps the `libm` crate off the FPU.
//!
//! On an x86 with no SSE it takes an FPU for granted, and no feature turns that off: `floor`, `exp`
//! and all that use them are x87 assembly. So it alone is told that there is SSE2, and that it must
//! not use that. It then computes in software, with the same results as on the host.

use std::process::Command;

use cargo_metadata::Package;
use cargo_metadata::semver::Version;

const FIRST_WITH_ASSEMBLY: Version = Version::new(0, 2, 16);
const FLAGS: [&str; 3] = [
    r#"--cfg=target_feature="sse2""#,
    r#"--cfg=feature="force-soft-floats""#,
    "--allow=explicit_builtin_cfgs_in_flags",
];

pub fn use_software(cargo: &mut Command, profile: &str, packages: &[Package]) {
    let is_affected = |it: &&Package| it.name == "libm" && it.version >= FIRST_WITH_ASSEMBLY;
    for libm in packages.iter().filter(is_affected) {
        let setting =
            format!(r#"profile.{profile}.package."libm@{}".rustflags={FLAGS:?}"#, libm.version);
        cargo.args(["-Zprofile-rustflags", "--config", &setting]);
        // Its build script reads this. Cargo sets it only for a target that has a feature.
        cargo.env("CARGO_CFG_TARGET_FEATURE", "sse");
    }
}
