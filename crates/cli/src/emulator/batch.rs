//! The batch file that starts a program and carries its results back.

use anyhow::{Result, bail, ensure};
use blit13_formats::cp437;

use super::Run;
use super::drives::{EXIT_CODE, OUTPUT, PEAK, SCREENSHOT};
use super::play::{RECORDING, SCRIPT, SCRIPT_VARIABLE};

/// What the program segment prefix holds, less the count and the closing CR.
const LONGEST_COMMAND_TAIL: usize = 126;

/// Where a program's text goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Console {
    /// To the screen, which stays until a key is pressed.
    Window,
    /// To a file.
    Captured,
}

/// The batch file for `run`, whose executable is `program` on drive D.
pub fn script(run: &Run, program: &str, console: Console) -> Result<Vec<u8>> {
    let mut lines = vec!["@ECHO OFF".to_owned()];
    for assignment in variables(run, r"D:\")? {
        // DOSBox's SET expands its text a second time, and other shells do not.
        ensure!(
            !assignment.contains('%'),
            "the DOS shell would act on the '%' in {assignment:?}: leave that character out"
        );
        lines.push(format!("SET {}", literal(&assignment)?));
    }
    lines.extend_from_slice(&run.before);

    let command = format!("D:\\{program}{}", literal(&command_tail(&run.args)?)?);
    lines.push(match console {
        Console::Window => command,
        // A space before `>` would reach the program.
        Console::Captured => format!("{command}>D:\\{OUTPUT}"),
    });
    // DOSBox has no %ERRORLEVEL%. Each test means "at least", so the last that holds is the code.
    lines.extend((0..=u8::MAX).map(|code| format!("IF ERRORLEVEL {code} SET EXITCODE={code}")));
    lines.push(format!("ECHO %EXITCODE% >D:\\{EXIT_CODE}"));
    lines.extend_from_slice(&run.after);
    if console == Console::Window {
        lines.extend(["ECHO.", "PAUSE"].map(String::from));
    }
    lines.push("EXIT".to_owned());
    dos_text(lines.iter().map(String::as_str))
}

/// The environment of `run`, each as `NAME=value`. A script's path starts with `script_folder`.
pub fn variables(run: &Run, script_folder: &str) -> Result<Vec<String>> {
    let mut variables = Vec::new();
    for (name, value) in &run.variables {
        ensure!(
            !name.is_empty() && !name.contains(['=', ' ']),
            "{name:?} cannot name a DOS variable: use one word with no `=`"
        );
        variables.push(format!("{name}={value}"));
    }
    let shot = |frames| format!("BLIT13_SHOT={frames} D:\\{SCREENSHOT}");
    variables.extend(match run.script {
        Some(_) => Some(format!("{SCRIPT_VARIABLE}{script_folder}{SCRIPT}")),
        None => run.screenshot_frames.map(shot),
    });
    variables.extend(run.recording.as_ref().map(|_| format!("BLIT13_RECORD=D:\\{RECORDING}")));
    variables.push(format!("BLIT13_PEAK=D:\\{PEAK}"));
    Ok(variables)
}

/// Lines in code page 437, with DOS line ends.
pub fn dos_text<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<u8>> {
    let mut script = Vec::new();
    for line in lines {
        script.extend(code_page_437(line)?);
        script.extend(b"\r\n");
    }
    Ok(script)
}

pub fn code_page_437(text: &str) -> Result<Vec<u8>> {
    ensure!(
        text.chars().all(|character| cp437::decode(cp437::encode(character)) == character),
        "{text:?} has a character that DOS lacks: keep to those of code page 437"
    );
    Ok(text.chars().map(cp437::encode).collect())
}

/// What follows the name of a program on its line.
pub fn command_tail(args: &[String]) -> Result<String> {
    let mut tail = String::new();
    for arg in args {
        ensure!(
            !arg.is_empty() && !arg.contains(' '),
            "the argument {arg:?} would not arrive as one word, since DOS has no quoting: \
             give arguments that are not empty and hold no spaces"
        );
        tail = tail + " " + arg;
    }
    let length: usize = args.iter().map(|arg| 1 + arg.chars().count()).sum();
    ensure!(
        length <= LONGEST_COMMAND_TAIL,
        "the arguments take {length} characters, but DOS passes on only {LONGEST_COMMAND_TAIL}: \
         shorten them"
    );
    Ok(tail)
}

/// Escapes `text` so that the shell takes it as it is, or refuses it where there is no escape.
pub fn literal(text: &str) -> Result<String> {
    let is_syntax = |symbol: &char| symbol.is_control() || "<>|\"".contains(*symbol);
    if let Some(symbol) = text.chars().find(is_syntax) {
        bail!("the DOS shell would act on the {symbol:?} in {text:?}: leave that character out");
    }
    Ok(text.replace('%', "%%"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(run: &Run, console: Console) -> Vec<String> {
        let script = script(run, "GAME.EXE", console).unwrap();
        let text = String::from_utf8(script).unwrap();
        text.split_terminator("\r\n").map(String::from).collect()
    }

    fn refusal(run: Run) -> String {
        let error = script(&run, "GAME.EXE", Console::Captured).unwrap_err();
        error.to_string()
    }

    fn with_arg(arg: &str) -> Run {
        Run::new("GAME.EXE").args([arg])
    }

    #[test]
    fn the_steps_come_in_order() {
        let run = with_arg("-C").env("A", "b c").screenshot_after(5);
        let lines = lines(&run.before("FIRST").after("LAST"), Console::Captured);
        let start = [
            "SET A=b c",
            r"SET BLIT13_SHOT=5 D:\SHOT.BMP",
            r"SET BLIT13_PEAK=D:\PEAK.BIN",
            "FIRST",
            r"D:\GAME.EXE -C>D:\OUTPUT.TXT",
            "IF ERRORLEVEL 0 SET EXITCODE=0",
        ];
        let end = [
            "IF ERRORLEVEL 255 SET EXITCODE=255",
            r"ECHO %EXITCODE% >D:\EXITCODE.TXT",
            "LAST",
            "EXIT",
        ];
        assert_eq!(lines[1..7], start);
        assert_eq!(lines[lines.len() - 4..], end);
    }

    #[test]
    fn a_window_shows_the_output_and_waits() {
        let lines = lines(&with_arg("63"), Console::Window);
        assert_eq!(lines[2], r"D:\GAME.EXE 63");
        assert_eq!(lines[lines.len() - 2..], ["PAUSE", "EXIT"]);
    }

    #[test]
    fn a_percent_sign_stays_text_or_is_refused() {
        let lines = lines(&with_arg("%PATH%"), Console::Window);
        assert_eq!(lines[2], r"D:\GAME.EXE %%PATH%%");
        assert!(refusal(with_arg("ok").env("RATE", "5%")).contains("would act on the '%'"));
    }

    #[test]
    fn accents_are_written_in_code_page_437() {
        let script = script(&with_arg("café"), "GAME.EXE", Console::Window).unwrap();
        assert!(script.windows(4).any(|word| word == b"caf\x82"));
        assert!(refusal(with_arg("遊")).contains("code page 437"));
    }

    #[test]
    fn shell_syntax_is_refused() {
        for text in ["a>b", "a<b", "a|b", "a\"b", "a\nEXIT", "a\rb", "a\tb", "a\x1a"] {
            assert!(refusal(with_arg(text)).contains("would act on"));
            assert!(refusal(with_arg("ok").env("A", text)).contains("would act on"));
        }
        assert!(refusal(with_arg("ok").env("A=B", "c")).contains("cannot name"));
    }

    #[test]
    fn an_argument_is_one_word() {
        assert!(refusal(with_arg("two words")).contains("one word"));
        assert!(refusal(with_arg("")).contains("one word"));
    }

    #[test]
    fn the_command_tail_is_limited_before_escaping() {
        assert!(script(&with_arg(&"%".repeat(125)), "GAME.EXE", Console::Window).is_ok());
        assert!(refusal(with_arg(&"x".repeat(126))).contains("take 127 characters"));
    }
}
