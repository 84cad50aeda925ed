//! The files of js-dos, which come through npm.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;

use crate::setup::{SystemPackage, output_of};

const VERSION: &str = "8.4.1";
const INTEGRITY: &str = "sha512-rnFHQ/XFfodmmOFABNW7rql5K/qQTfKoCgkEJTKatLLIrB80mhUVZxxkwA7MbXLCRp54kbrhkhJLbPOxkLIktg==";
const FILES: [&str; 7] = [
    "js-dos.js",
    "js-dos.css",
    "emulators/emulators.js",
    "emulators/wdosbox.js",
    "emulators/wdosbox.wasm",
    "emulators/wlibzip.js",
    "emulators/wlibzip.wasm",
];

/// The name and the bytes of each file that a page needs, with the licence, which the package lacks.
pub fn files() -> Result<Vec<(&'static str, Vec<u8>)>> {
    let notice = format!(
        "This folder holds part of js-dos {VERSION}, unchanged, by Alexander Guryanov. It includes DOSBox,\n\
         by the DOSBox Team. Both are under the GNU General Public License, version 2: see LICENSE.txt.\n\
         The game is a separate program, which they run.\n\n\
         Their source is at:\n\
         https://github.com/caiiiycuk/js-dos\n\
         https://github.com/caiiiycuk/emulators\n"
    );
    let mut files = fetch()?;
    files.push(("LICENSE.txt", include_bytes!("../../web/GPL-2.0.txt").to_vec()));
    files.push(("SOURCE.txt", notice.into_bytes()));
    Ok(files)
}

/// npm keeps the package in its cache, so only the first time needs the network.
fn fetch() -> Result<Vec<(&'static str, Vec<u8>)>> {
    let npm = which::which("npm").ok().with_context(|| {
        format!("a web zip needs js-dos, and npm to get it: {}", SystemPackage::NPM.advice())
    })?;
    let folder = tempfile::tempdir()?;
    let mut pack = Command::new(npm);
    pack.args(["pack", &format!("js-dos@{VERSION}"), "--json", "--prefer-offline"]);
    pack.args(["--fetch-retries=0", "--no-update-notifier", "--pack-destination"])
        .arg(folder.path());
    let report = output_of(&mut pack).with_context(|| {
        format!("npm cannot get js-dos {VERSION}: connect to the network, which only the first web zip needs, and try again")
    })?;
    ensure!(
        report.contains(INTEGRITY),
        "npm gave a js-dos {VERSION} that is not the one expected: check its `registry` setting"
    );
    unpack(&folder.path().join(format!("js-dos-{VERSION}.tgz"))).context("cannot unpack js-dos")
}

fn unpack(package: &Path) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in tar::Archive::new(GzDecoder::new(File::open(package)?)).entries()? {
        let mut entry = entry?;
        let path = entry.path()?.into_owned();
        if let Some(name) =
            FILES.into_iter().find(|name| path == Path::new("package/dist").join(name))
        {
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            files.push((name, bytes));
        }
    }
    Ok(files)
}
