//! Whole programs on the simulator: arguments, files, keys, errors and exit codes.

use blit13::pc::run;
use blit13::prelude::*;
use blit13::println;
use blit13::simulator::Simulator;

#[test]
fn arguments_arrive_as_words() {
    let ran = Simulator::new().args("  -C\tcafé  9 ").play(|pc| {
        pc.args().iter().for_each(|word| println!("[{word}]"));
        Ok(())
    });
    assert_eq!(ran.output, "[-C]\n[café]\n[9]\n");
}

#[test]
fn a_program_chooses_its_exit_code() {
    assert_eq!(Simulator::new().play(|_| Ok(42)).exit_code, 42);
}

#[test]
fn an_error_of_the_program_s_own_stays_as_it_was_written() {
    let ran = Simulator::new().play(|_| Err::<(), _>(Error::new("Level #3 costs $5 @ noon.")));
    assert_eq!((ran.exit_code, ran.output.as_str()), (1, "Level #3 costs $5 @ noon.\n"));
}

#[test]
fn a_missing_vga_is_one_line() {
    let ran = Simulator::new().without_vga().play(|pc| pc.video.mode13h(&Palette::VGA).map(drop));
    assert_eq!((ran.exit_code, ran.output.as_str()), (1, "This program needs a VGA card.\n"));
}

#[test]
fn the_devices_have_one_owner() {
    let ran = Simulator::new().play(|_| Ok(run(|_| Ok(()))));
    assert_eq!((ran.exit_code, ran.output.as_str()), (1, "The devices already have an owner.\n"));
}

#[test]
fn files_are_read_and_written() {
    let ran = Simulator::new().file("in.dat", *b"abcde").play(|pc| {
        let mut buffer = [0; 8];
        let count = pc.files.open("IN.DAT")?.read(&mut buffer)?;
        let mut file = pc.files.create("out.dat")?;
        file.write(&buffer[1..count])?;
        file.close()
    });
    assert_eq!(ran.files["OUT.DAT"], b"bcde");
}

#[test]
fn file_errors_name_the_file_and_the_cause() {
    let said = |program: fn(&mut Pc) -> Result<(), Error>| {
        Simulator::new().file("A.DAT", [1]).free_disk(2).play(program).output
    };
    assert_eq!(said(|pc| pc.files.open("None.dat").map(drop)), "Cannot find None.dat.\n");
    assert_eq!(said(|pc| pc.files.open("A.DAT")?.read_exact(&mut [0; 2])), "A.DAT is cut short.\n");
    assert_eq!(
        said(|pc| pc.files.create("B")?.write(&[0; 3])),
        "Cannot write B: the disk is full.\n"
    );
    assert!(said(|pc| pc.files.create("€.DAT").map(drop)).contains("keep to A-Z"));
    assert!(said(|pc| pc.files.create(&"A".repeat(80)).map(drop)).contains("too long"));
}

#[test]
fn an_old_error_never_takes_a_newer_name() {
    let ran = Simulator::new().play(|pc| {
        let first = pc.files.open("FIRST").map(drop);
        (0..8).for_each(|_| assert!(pc.files.open("LATER").is_err()));
        first
    });
    assert_eq!(ran.output, "Cannot find a file.\n");
}

#[test]
fn keys_come_at_their_frames() {
    let ran = Simulator::new().key(9, Key::Left).key(3, Key::A).play(|pc| {
        assert_eq!(pc.keyboard.poll(), None);
        let press = pc.keyboard.wait();
        assert_eq!((press.key(), press.character()), (Some(Key::A), Some('a')));
        assert_eq!(pc.keyboard.wait().key(), Some(Key::Left));
        Ok(())
    });
    assert_eq!((ran.exit_code, ran.frames), (0, 9));
}

#[test]
#[should_panic(expected = "budget of 10 frames")]
fn a_program_that_never_ends_fails() {
    Simulator::new().frame_budget(10).play(|pc| {
        pc.keyboard.wait();
        Ok(())
    });
}

#[test]
fn a_screenshot_has_the_palette_and_the_pixels() {
    let ran = Simulator::new().play(|pc| {
        let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
        screen.set_colours(Index(255), &[Rgb(255, 130, 0), Rgb(9, 9, 9)]);
        assert_eq!(screen.colour(Index(0)), Rgb(0, 0, 0));
        screen.surface().set_pixel(Point::new(1, 0), Index(255));
        screen.save_screenshot("SHOT.BMP")
    });
    let file = &ran.files["SHOT.BMP"];
    assert_eq!((&file[..2], file.len()), (&b"BM"[..], 54 + 1024 + 64_000));
    assert_eq!(file[54 + 255 * 4..][..6], [0, 130, 255, 0, 0, 255]);
}

#[test]
fn a_path_may_have_either_slash() {
    let program = |pc: &mut Pc| pc.files.open("DATA\\ONE.DAT")?.read_exact(&mut [0; 2]);
    assert_eq!(Simulator::new().file("data/one.dat", [1, 2]).play(program).exit_code, 0);
}
