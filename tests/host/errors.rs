//! Errors of a program's own.

use blit13::prelude::*;
use blit13::simulator::Simulator;

/// It has every character that means something in the library's own texts.
const TEXT: &str = "Zoë's $5 & #1 are 100% @ ½";

#[test]
fn any_kind_and_number_come_back() {
    use ErrorKind::{BadInput, File, NotFound, Other, OutOfMemory, Unsupported};
    for kind in [Other, OutOfMemory, BadInput, Unsupported, NotFound, File] {
        for number in [0, 7, u32::MAX] {
            let error = Error::with_number(kind, TEXT, number);
            assert_eq!((error.kind(), error.number()), (kind, Some(number)));
            assert_eq!(error.to_string(), format!("{TEXT} ({number})"));
        }
    }
}

#[test]
fn a_plain_error_is_only_its_text() {
    let error = Error::new(TEXT);
    assert_eq!((error.kind(), error.number()), (ErrorKind::Other, None));
    assert_eq!(error.to_string(), TEXT);
}

#[test]
fn a_program_s_error_is_printed_with_its_number_and_the_library_s_have_none() {
    fn game(pc: &mut Pc) -> Result<(), Error> {
        let missing = pc.files.open("NONE").map(drop).unwrap_err();
        assert_eq!((missing.kind(), missing.number()), (ErrorKind::NotFound, None));
        Err(Error::with_number(missing.kind(), TEXT, 3))
    }
    assert_eq!(Simulator::new().play(game).output, format!("{TEXT} (3)\n"));
}
