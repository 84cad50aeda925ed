//! The paths that every DOS takes just as they are written, but for their case.
//!
//! A program, the simulator and the tool all hold names to this one rule.

/// The characters before a name's dot.
pub const STEM: usize = 8;
const EXTENSION: usize = 3;
/// The characters of a whole name.
pub const NAME: usize = STEM + 1 + EXTENSION;
/// DOS keeps 64 characters of a folder's path, with its first backslash and a final zero.
pub const FOLDERS: usize = 62;

/// Why a path is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault<'a> {
    /// DOS would use another name in place of this one. That one is padded with zeros.
    Changed(&'a [u8], [u8; NAME]),
    /// DOS would open the device that the stem of this name stands for.
    Device(&'a [u8], [u8; NAME]),
    /// Some DOS refuses this name, or what it makes of it depends on the country.
    Illegal(&'a [u8]),
    /// Its folders take more than [`FOLDERS`] characters.
    TooDeep,
}

/// Whether a byte parts the names in a path.
pub fn is_slash(byte: u8) -> bool {
    matches!(byte, b'\\' | b'/')
}

/// The length of the drive, such as `A:`, and of the slash that a path starts with.
pub fn root_length(path: &[u8]) -> usize {
    let drive = if let [b'A'..=b'Z' | b'a'..=b'z', b':', ..] = path { 2 } else { 0 };
    drive + usize::from(path.get(drive).is_some_and(|&byte| is_slash(byte)))
}

/// Checks a path. One that is empty or ends in a slash stands for a folder.
pub fn check(path: &[u8]) -> Result<(), Fault<'_>> {
    let below_root = path.get(root_length(path)..).unwrap_or_default();
    let mut rest = below_root;
    loop {
        let slash = rest.iter().position(|&byte| is_slash(byte));
        let (name, after) = slash.and_then(|at| rest.split_at_checked(at)).unwrap_or((rest, &[]));
        match name {
            [] if slash.is_some() => return Err(Fault::Illegal(path)),
            [] | [b'.'] | [b'.', b'.'] => {}
            _ => check_name(name)?,
        }
        let [_slash, more @ ..] = after else { return Ok(()) };
        if below_root.len() - after.len() > FOLDERS {
            return Err(Fault::TooDeep);
        }
        rest = more;
    }
}

/// Checks the name of one file or folder.
#[inline(never)]
pub fn check_name(name: &[u8]) -> Result<(), Fault<'_>> {
    let (mut used, mut stem) = ([0; NAME], [0; NAME]);
    let (mut length, mut room, mut has_dot) = (0, STEM, false);
    for &byte in name {
        if byte == b'.' && !has_dot && length > 0 {
            (stem, room, has_dot) = (used, length + 1 + EXTENSION, true);
        } else if byte == b' ' {
            // DOSBox drops spaces.
            continue;
        } else if !is_legal(byte) {
            return Err(Fault::Illegal(name));
        }
        if let Some(slot) = used.get_mut(length).filter(|_| length < room) {
            *slot = byte.to_ascii_uppercase();
            length += 1;
        }
    }
    let stem = if has_dot { stem } else { used };
    let has_bare_dot = has_dot && length + EXTENSION == room;
    if length == 0 {
        Err(Fault::Illegal(name))
    } else if is_device(&stem) {
        Err(Fault::Device(name, stem))
    } else if has_bare_dot || length != name.len() {
        Err(Fault::Changed(name, if has_bare_dot { stem } else { used }))
    } else {
        Ok(())
    }
}

fn is_legal(byte: u8) -> bool {
    byte.is_ascii_graphic() && b"\"*+,./:;<=>?[\\]|".iter().all(|&illegal| illegal != byte)
}

/// Whether DOS has a device with this stem, whatever drivers are loaded.
fn is_device(stem: &[u8; NAME]) -> bool {
    const DEVICES: &[u8] = b"CON PRN AUX NUL CLOCK$ COM1 COM2 COM3 COM4 LPT1 LPT2 LPT3 ";
    let mut matched = 0;
    for &byte in DEVICES {
        matched = match (byte, stem.get(matched)) {
            (b' ', Some(0)) => return true,
            (b' ', _) => 0,
            (_, Some(&next)) if next == byte => matched + 1,
            _ => NAME,
        };
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn padded(name: &str) -> [u8; NAME] {
        core::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0))
    }

    #[test]
    fn plain_paths_pass() {
        for path in ["", "a", "savegame.dat", r"A:\SAVES/..\.\_~1.$", "c:x", "/", "a/", "console"] {
            assert_eq!(check(path.as_bytes()), Ok(()), "{path}");
        }
    }

    #[test]
    fn a_name_that_dos_changes_comes_with_what_it_becomes() {
        for (name, used) in [
            ("savegame1.dat", "SAVEGAME.DAT"),
            ("a.json", "A.JSO"),
            ("highscores", "HIGHSCOR"),
            ("my game.sav ", "MYGAME.SAV"),
            ("plain.", "PLAIN"),
        ] {
            let fault = Fault::Changed(name.as_bytes(), padded(used));
            assert_eq!(check(name.as_bytes()), Err(fault));
            assert_eq!(check(alloc::format!("a/{name}/b").as_bytes()), Err(fault));
        }
    }

    #[test]
    fn a_device_is_one_whatever_follows() {
        for (name, used) in [("nul", "NUL"), ("Con.dat", "CON"), ("com4.json", "COM4")] {
            assert_eq!(check(name.as_bytes()), Err(Fault::Device(name.as_bytes(), padded(used))));
        }
    }

    #[test]
    fn illegal_names_are_refused() {
        for name in ["a.b.c", ".cfg", "...", "a+b", "a*", "a\0", "é", " ", "a//b", "ab:c"] {
            assert_eq!(check(name.as_bytes()), Err(Fault::Illegal(name.as_bytes())), "{name}");
        }
    }

    #[test]
    fn folders_have_a_limit() {
        let path = |last| alloc::format!("C:/{}{last}/SAVEGAME.DAT", "ABCDEFG/".repeat(7));
        assert_eq!(check(path("ABCDEF").as_bytes()), Ok(()));
        assert_eq!(check(path("ABCDEFG").as_bytes()), Err(Fault::TooDeep));
    }
}
