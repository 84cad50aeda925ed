//! `cargo dos dist --web`, and its zip played in Chromium by `tests/browser/play.mjs`.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::{env, io};

use zip::ZipArchive;

use crate::support::{build_for_host, workspace};

const TITLE: &str = "Zoë's </title><b>\"best\" &amp; {{program}}</b>";

fn dist(output: &Path) -> Command {
    let mut tool = Command::new(build_for_host("cargo-dos"));
    tool.args(["dist", "counter", "--web", "--speed", "386", "-o"]).arg(output);
    tool.current_dir(workspace().parent().unwrap());
    tool
}

#[test]
fn a_web_zip_is_small_carries_its_licence_and_plays() {
    let folder = tempfile::tempdir().unwrap();
    let (path, site) = (folder.path().join("web.zip"), folder.path().join("site"));
    assert!(dist(&path).args(["--title", TITLE]).status().unwrap().success());

    let mut zip = ZipArchive::new(File::open(path).unwrap()).unwrap();
    zip.extract(&site).unwrap();
    let game = fs::metadata(site.join("game.jsdos")).unwrap().len();
    assert!(zip.decompressed_size().unwrap() - u128::from(game) <= 3_000_000);
    let read = |name| fs::read_to_string(site.join(name)).unwrap();
    assert!(read("js-dos/LICENSE.txt").contains("Version 2, June 1991"));
    assert!(read("js-dos/SOURCE.txt").contains("https://github.com/caiiiycuk/js-dos"));

    let chromium = which::which("chromium").expect("run `cargo dos setup chromium`");
    let mut node = Command::new("node");
    node.arg(workspace().with_file_name("tests/browser/play.mjs"))
        .arg(chromium)
        .arg(site)
        .arg(TITLE);
    assert!(node.status().expect("run `cargo dos setup npm`").success());
}

#[test]
fn only_the_first_needs_the_network_and_a_failure_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let [path, again, empty] = ["web.zip", "again.zip", "empty"].map(|it| folder.path().join(it));
    assert!(dist(&path).status().unwrap().success());
    assert!(dist(&again).env("npm_config_offline", "true").status().unwrap().success());
    let bytes = fs::read(&path).unwrap();
    assert!(bytes == fs::read(again).unwrap());
    let mut zip = ZipArchive::new(io::Cursor::new(&bytes)).unwrap();
    let page = io::read_to_string(zip.by_name("index.html").unwrap()).unwrap();
    assert!(page.contains("<title>counter</title>"));

    let assert_refuses = |tool: &mut Command, words: [&str; 2]| {
        let output = tool.output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && words.iter().all(|it| message.contains(it)),
            "{message}"
        );
        assert!(fs::read(&path).unwrap() == bytes);
    };
    let mut offline = dist(&path);
    offline.env("npm_config_offline", "true").env("npm_config_cache", empty);
    assert_refuses(&mut offline, ["cannot get js-dos", "connect to the network"]);

    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap()));
    let others = env::join_paths(folders.iter().filter(|it| !it.join("npm").exists())).unwrap();
    assert_refuses(dist(&path).env("PATH", others), ["npm to get it", "install"]);
}
