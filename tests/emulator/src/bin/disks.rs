//! Prints what happens to files and folders, which must be the same on every machine. With an
//! argument, it saves that file instead.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

use blit13::pc::Files;
use blit13::prelude::*;
use blit13::{print, println};

blit13::entry!(disks);

fn disks(pc: &mut Pc) -> Result<(), Error> {
    let (files, args) = (&pc.files, pc.args());
    if !args.line().is_empty() {
        return files.save(args.line(), b"new");
    }
    for path in ["savegame1.dat", "nul.dat", "a b", "NOWHERE/A", "A.$$$"] {
        report(files.save(path, b"refused"));
    }
    files.create_folder("saves/old")?;
    files.create_folder("SAVES")?;
    for version in ["first", "second"] {
        files.save_with("saves/game.dat", &mut |file| {
            file.write(version.as_bytes())?;
            files.save(r".\SAVES\OLD\..\GAME.IDX", version.as_bytes())?;
            file.write(b" data")
        })?;
    }
    report(files.create_folder("SAVES/GAME.DAT"));
    report(files.save("SAVES/OLD", b"over a folder"));
    report(files.open("SAVES/GAME.DAT")?.write(b"to a file that is read"));
    report(files.list("NOWHERE").map(drop));
    report(files.delete("SAVES/NONE"));

    // This is how a power cut leaves a save, between the old file and the new.
    files.create_folder("SAVES/NEW.$$$")?;
    for path in ["SAVES/NEW.$$$/CUT", "SAVES/NEW.$$$/GONE"] {
        files.create(path)?.write(b"waiting")?;
    }
    show(files)?;
    files.delete("SAVES/GONE")?;
    files.save("SAVES/CUT", b"settled")?;
    report(files.list("SAVES/NEW.$$$").map(drop));
    show(files)
}

fn report(result: Result<(), Error>) {
    match result {
        Ok(()) => println!("Done."),
        Err(error) => println!("{error}"),
    }
}

fn show(files: &Files) -> Result<(), Error> {
    extern crate alloc;
    for entry in files.list("SAVES")? {
        let mut bytes = [0; 16];
        let bytes = &mut bytes[..entry.size() as usize];
        if !entry.is_folder() {
            files.open(&alloc::format!("SAVES/{}", entry.name()))?.read_exact(bytes)?;
        }
        print!("{}={};", entry.name(), str::from_utf8(bytes).unwrap_or("?"));
    }
    println!();
    Ok(())
}
