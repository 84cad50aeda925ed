//! Maps through `cargo dos convert`, and through the importer to a pack.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use blit13_import::{Art, Content, Set};
use image::{Rgba, RgbaImage};
use tempfile::TempDir;

/// The cells 1, 0, 2 (mirrored) and 3, with each kind of compression.
const ENCODINGS: [(&str, &str); 4] = [
    ("", "AQAAAAAAAAACAACAAwAAAA=="),
    ("zlib", "eJxjZIAAJgaGBmYgDQACvACH"),
    ("gzip", "H4sIAAAAAAACA2NkgAAmBoYGZiANAMXCpaMQAAAA"),
    ("zstd", "KLUv/QRogQAAAQAAAAAAAAACAACAAwAAAAMHgHw="),
];
const TILESET: &str = r#"<tileset firstgid="1" source="sheet.tsx"/>"#;

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/art/level")
}

/// A folder with the fixtures, and some more files.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(fixtures()).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn convert(folder: &TempDir, list: &str) -> Result<Art, String> {
    let (path, mut set) = (folder.path().join("set.art"), Set::default());
    fs::write(&path, list).unwrap();
    set.add_file(&path).and_then(|()| set.convert(Path::new(""))).map_err(|error| error.to_string())
}

fn pack(name: &str, text: &str) -> Result<Vec<u8>, String> {
    convert(&folder(&[(name, text)]), &format!("MAP = {name:?}")).map(|art| art.to_pack().unwrap())
}

fn fixture(name: &str) -> String {
    fs::read_to_string(fixtures().join(name)).unwrap()
}

fn map(attributes: &str, body: &str) -> String {
    let usual = r#"version="1.8" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8""#;
    format!("<map {usual} {attributes}>{TILESET}{body}</map>")
}

fn layer(attributes: &str, data: &str) -> String {
    format!(r#"<layer name="a" width="2" height="2" {attributes}>{data}</layer>"#)
}

fn csv(cells: &str) -> String {
    format!(r#"<data encoding="csv">{cells}</data>"#)
}

fn preview(map: &Path) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let png = folder.path().join("out.png");
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-dos"));
    let result = command.arg("convert").arg(map).arg("--preview").arg(&png).output().unwrap();
    assert!(result.status.success(), "{}", String::from_utf8_lossy(&result.stderr));
    image::open(png).unwrap().into_rgba8()
}

/// `all.png` is from Tiled 1.8's `tmxrasterizer --no-smoothing`, cut to the map's size. That
/// draws no templates, so it was given the map with its one template detached.
#[test]
fn a_preview_is_what_tiled_draws() {
    let wanted = image::open(fixtures().join("all.png")).unwrap().into_rgba8();
    let found = preview(&fixtures().join("all.tmx"));
    assert_eq!(found.dimensions(), wanted.dimensions());
    for ((x, y, Rgba(found)), Rgba(wanted)) in found.enumerate_pixels().zip(wanted.pixels()) {
        // The VGA has six bits a channel, and a mixed colour may be rounded the other way too.
        let is_near = found.iter().zip(wanted).all(|(a, b)| a.abs_diff(*b) <= 4);
        assert!(is_near, "({x}, {y}): {found:?}, not {wanted:?}");
    }
}

#[test]
fn a_preview_of_ldtk_has_its_stacked_and_flipped_tiles() {
    let sheet = image::open(fixtures().join("sheet.png")).unwrap().into_rgba8();
    let mut wanted = RgbaImage::new(32, 16);
    for (tile, x, y, flips) in
        [(0, 0, 8, 0), (1, 8, 8, 2), (3, 4, 8, 0), (7, 16, 0, 0), (6, 24, 0, 1)]
    {
        for (across, down) in (0..64).map(|at| (at % 8, at / 8)) {
            let from = (across ^ (flips % 2 * 7), down ^ (flips / 2 * 7));
            wanted[(x + across, y + down)] =
                sheet[(1 + tile % 4 * 10 + from.0, 1 + tile / 4 * 10 + from.1)];
        }
    }
    assert!(preview(&fixtures().join("house.ldtk")) == wanted);
}

#[test]
fn every_encoding_gives_the_same_level() {
    let wanted = pack("a.tmx", &map("", &layer("", &csv("1,0,2147483650,3")))).unwrap();
    let plain = r#"<data><tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="3"/></data>"#;
    assert_eq!(pack("a.tmx", &map("", &layer("", plain))).unwrap(), wanted);
    let json = |cells: &str| {
        format!(
            r#"{{"version": 1, "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8,
            "tileheight": 8, "tilesets": [{{"firstgid": 1, "source": "sheet.tsx"}}],
            "layers": [{{"type": "tilelayer", "name": "a", "width": 2, "height": 2, {cells}}}]}}"#
        )
    };
    assert_eq!(pack("a.json", &json(r#""data": [1, 0, 2147483650, 3]"#)).unwrap(), wanted);
    for (method, text) in ENCODINGS {
        let data =
            format!("<data encoding=\"base64\" compression=\"{method}\">\r\n {text}\r\n</data>");
        assert_eq!(
            pack("a.tmx", &format!("\u{FEFF}{}", map("", &layer("", &data)))).unwrap(),
            wanted
        );
        let cells = format!(r#""encoding": "base64", "compression": "{method}", "data": "{text}""#);
        assert_eq!(pack("a.tmj", &json(&cells)).unwrap(), wanted, "{method}");
    }
}

/// `all.tmj` is Tiled's export of `all.tmx`.
#[test]
fn json_gives_the_same_level_as_xml() {
    // JSON does not say of what type the members of a class are.
    let plain =
        |text: String| text.replace("#80102030", "").replace(r#""tint" type="color""#, r#""tint""#);
    assert_eq!(
        pack("a.tmj", &plain(fixture("all.tmj"))),
        Ok(pack("a.tmx", &plain(fixture("all.tmx"))).unwrap())
    );
}

#[test]
fn the_json_of_old_versions_keeps_its_properties() {
    let old = r#"{"tilewidth": 8, "tileheight": 8, "margin": 1, "spacing": 2, "image": "sheet.png",
        "tiles": {"1": {"type": "ice"}}, "tileproperties": {"1": {"grip": 2}},
        "tilepropertytypes": {"1": {"grip": "float"}}}"#;
    let new = r#"<tileset tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="sheet.png"/>
        <tile id="1" class="ice"><properties><property name="grip" type="float" value="2"/></properties></tile></tileset>"#;
    let map = map("", &layer("", &csv("2,2,2,2")));
    let [old, new] = [old, new].map(|tileset| {
        convert(&folder(&[("sheet.tsx", tileset), ("a.tmx", &map)]), r#"MAP = "a.tmx""#)
            .unwrap()
            .to_pack()
    });
    assert_eq!(old, new);
}

#[test]
fn an_infinite_map_starts_at_its_first_chunk() {
    let chunk = |x, gid| format!(r#"<chunk x="{x}" y="-16" width="1" height="1">{gid}</chunk>"#);
    let object = r#"<objectgroup><object id="1" gid="2" x="-120" y="-120"/></objectgroup>"#;
    let text =
        map(r#"infinite="1""#, &(layer("", &csv(&(chunk(-16, 1) + &chunk(17, 4)))) + object));
    let found = preview(&folder(&[("a.tmx", &text)]).path().join("a.tmx"));
    assert_eq!(found.dimensions(), (384, 128));
    let shown = found.enumerate_pixels().filter(|it| it.2[3] > 0).map(|(x, y, _)| (x / 8, y / 8));
    assert!(shown.collect::<std::collections::BTreeSet<_>>().into_iter().eq([
        (0, 0),
        (1, 0),
        (33, 0)
    ]));
}

#[test]
fn levels_share_their_tiles_and_keep_only_those_that_they_use() {
    let [first, second] = ["1,2,2,0", "2,4,0,0"].map(|cells| map("", &layer("", &csv(cells))));
    let folder = folder(&[("a.tmx", &first), ("b.tmx", &second)]);
    let art = convert(&folder, r#"A = "a.tmx", B = "b.tmx""#).unwrap();
    assert!(matches!(&art.assets[2].content, Content::LevelArt(shared) if shared.tiles() == 3));
}

#[test]
fn half_a_pixel_rounds_up() {
    let at = |x: &str| {
        pack("a.tmx", &map("", &layer(&format!("offsetx=\"{x}\""), &csv("1,2,3,4")))).unwrap()
    };
    assert_eq!([at("-0.5"), at("0.5"), at("-0.6")], [at("0"), at("1"), at("-1")]);
    assert_ne!(at("0"), at("1"));
}

#[test]
fn files_as_windows_keeps_them_give_the_same_level() {
    let pack_of = |name: &str, bytes: &[u8]| {
        let folder = folder(&[]);
        fs::write(folder.path().join(name), bytes).unwrap();
        convert(&folder, &format!("MAP = {name:?}")).map(|art| art.to_pack().unwrap())
    };
    for name in ["all.tmx", "all.tmj", "house.ldtk"] {
        let text = fixture(name);
        let wanted = pack_of(name, text.as_bytes()).unwrap();
        let text = text.replace("sheet.tsx", "Sheet.TSX").replace(".png", ".PNG");
        let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let wide = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        assert!(pack_of(name, &wide).unwrap() == wanted, "{name}");
    }
    let error = pack_of("a.tmx", b"<map>\n<layer name=\"caf\xE9\"/></map>").unwrap_err();
    assert!(error.contains("line 2 is not UTF-8"), "{error}");
}

/// A map of 8x8 tiles, each of another kind.
fn many_kinds(columns: u32, rows: u32) -> TempDir {
    let cells = Vec::from_iter((1..=columns * rows).map(|it| it.to_string())).join(",");
    let size = format!(r#"width="{columns}" height="{rows}""#);
    let text = format!(
        r#"<map version="1" orientation="orthogonal" {size} tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="many.png"/></tileset>
        <layer {size}>{}</layer></map>"#,
        csv(&cells)
    );
    let (folder, mut random) = (folder(&[("a.tmx", &text)]), blit13::math::Random::new(2));
    let dot = |_, _| Rgba([255 * random.below(2) as u8, 0, 255, 255]);
    RgbaImage::from_fn(columns * 8, rows * 8, dot).save(folder.path().join("many.png")).unwrap();
    folder
}

#[test]
fn a_level_may_have_thousands_of_kinds_of_tile() {
    let folder = many_kinds(90, 91);
    let sheet = image::open(folder.path().join("many.png")).unwrap().into_rgba8();
    assert!(preview(&folder.path().join("a.tmx")) == sheet);
    let error = convert(&many_kinds(91, 91), r#"A = "a.tmx""#).unwrap_err();
    assert!(error.contains("the limit of 8190 kinds"), "{error}");
}

#[test]
fn tile_code_bounds_the_memory_that_tiles_take() {
    let folder = many_kinds(10, 10);
    let [none, some, all] = ["tile_code: 0,", "tile_code: 4000,", ""].map(|option| {
        let art = convert(&folder, &format!(r#"{option} A = "a.tmx""#)).unwrap();
        let Content::LevelArt(shared) = &art.assets[1].content else { panic!("it has no tiles") };
        shared.bytes().unwrap()
    });
    assert!(none < 100 * 70 && (3800..=4000).contains(&(some - none)) && all > none + 100 * 144);
}

#[test]
fn a_large_sparse_map_keeps_its_cells_in_200_kib() {
    let random = &mut blit13::math::Random::new(1);
    for stretch in [1, 40] {
        let mut layer = || {
            let mut is_full = false;
            let cells = (0..500 * 200).map(|at| {
                if at % stretch == 0 {
                    is_full = random.below(4) == 0;
                }
                if is_full { 1 + random.below(400) } else { 0 }.to_string()
            });
            format!(
                r#"<layer width="500" height="200">{}</layer>"#,
                csv(&Vec::from_iter(cells).join(","))
            )
        };
        let text = format!(
            r#"<map version="1" orientation="orthogonal" width="500" height="200" tilewidth="1" tileheight="1">
            <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="sheet.png"/></tileset>{}</map>"#,
            [layer(), layer(), layer()].concat()
        );
        let art = convert(&folder(&[("a.tmx", &text)]), r#"A = "a.tmx""#).unwrap();
        let Content::Level(level) = &art.assets[0].content else { panic!("it is no level") };
        assert!((140_000..=200 << 10).contains(&level.cell_bytes()), "{}", level.cell_bytes());
    }
}

#[test]
fn what_cannot_be_shown_is_refused_by_name() {
    let (cells, house) = (csv("1,1,1,1"), fixture("house.ldtk"));
    let plain = map("", &layer("", &cells));
    let float = r#"<properties><property name="mass" type="float" value="1e9"/></properties>"#;
    let cases = [
        ("a.tmx", plain.replace("orthogonal", "isometric"), "it is isometric"),
        ("a.tmx", plain.replace("orthogonal", "hexagonal"), "it is hexagonal"),
        ("a.tmx", plain.replace(r#"width="2""#, r#"width="4000000000""#), "1 to 32767 each way"),
        (
            "a.tmx",
            plain.replace(r#"tilewidth="8""#, r#"tilewidth="200""#),
            "layer `a`: its cells are 200x8",
        ),
        ("a.tmx", plain.replace("sheet.tsx", "gone.tsx"), "gone.tsx: there is no such file"),
        ("a.tmx", plain[..plain.len() - 9].into(), "cannot be read as a Tiled file"),
        ("a.tmx", map("", &layer("", &csv("1,1"))), "layer `a`: it is damaged"),
        ("a.tmx", map("", &layer("", &csv("1,1,1,9"))), "tile 8 of the tileset `sheet`"),
        ("a.tmx", map("", &layer(r#"opacity="0.4""#, &cells)), "layer `a`: its opacity is 0.40"),
        ("a.tmx", map("", &layer(r#"mode="multiply""#, &cells)), "blend mode is multiply"),
        (
            "a.tmx",
            map("", r#"<imagelayer><image format="png"/></imagelayer>"#),
            "an image is embedded",
        ),
        (
            "a.tmx",
            map("", r#"<objectgroup><object id="7" x="40000"/></objectgroup>"#),
            "object 7: (40000, 0)",
        ),
        ("a.tmx", map("", float), "property `mass`: 1000000000 is past the limit"),
        ("a.tmx", map("", &"<group>".repeat(100_000)), "groups are over 64 deep"),
        ("a.tmx", String::new(), "it is cut short"),
        ("a.tmj", "{}".into(), "not a map from Tiled"),
        ("a.ldtk", house.replace("false", "true"), "layer `decor`: it has parallax scaling"),
        ("a.ldtk", house.replace("\"sheet.png\"", "null"), "tileset `Sheet` has no image"),
        ("a.ldtk", house.replace("pxWid", "width"), "Hall: `pxWid` is missing"),
    ];
    for (name, text, words) in cases {
        let error = pack(name, &text).unwrap_err();
        assert!(error.contains(name) && error.contains(words), "{error}");
    }
}
