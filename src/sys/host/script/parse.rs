//! A script from its text.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::LazyLock;

use super::{Input, Script, ScriptError, typing};
use crate::sys::inputs::Event;

const ACTIONS: &str = "tap, hold, press, release, type, mouse, stick, plug, unplug or end";

/// A line that does something.
struct Line {
    number: usize,
    frame: u32,
    events: Vec<(u32, Event)>,
    /// What it holds, and until which frame.
    held: Option<(Input, u32)>,
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let at = |number, cause| ScriptError { path: None, line: Some(number), cause };
        let mut lines = Vec::new();
        for (number, text) in (1..).zip(text.lines()) {
            lines.extend(line(number, text).map_err(|cause| at(number, cause))?);
        }
        lines.sort_by_key(|line| line.frame);
        refuse_clashes(&lines).map_err(|(number, cause)| at(number, cause))?;

        let mut events = Vec::from_iter(lines.into_iter().flat_map(|line| line.events));
        let is_for_stick =
            |it: &Event| matches!(it, Event::StickTo(..) | Event::Joy(..) | Event::Plug(_));
        if events.iter().map(|it| it.1).find(is_for_stick).is_some_and(|it| it != Event::Plug(true))
        {
            events.insert(0, (0, Event::Plug(true)));
        }
        Ok(Self::from_events(events))
    }
}

/// The first of two holds that overlap would end them both.
fn refuse_clashes(lines: &[Line]) -> Result<(), (usize, String)> {
    let (mut holds, mut end) = (HashMap::new(), None);
    for line in lines {
        if matches!(line.events[..], [(_, Event::End)])
            && let Some(first) = end.replace(line.number)
        {
            return Err((
                line.number,
                format!("the script already ends at line {first}: remove one"),
            ));
        }
        let Some((input, until)) = line.held else { continue };
        if let Some((other, until, number)) =
            holds.insert(input.part(), (input, until, line.number))
            && until > line.frame
        {
            let name = other.name();
            let cause = format!(
                "line {number} holds {name} until frame {until}: end that by {}",
                line.frame
            );
            return Err((line.number, cause));
        }
    }
    Ok(())
}

fn line(number: usize, text: &str) -> Result<Option<Line>, String> {
    let (frames, rest) = first_word(without_comment(text));
    if frames.is_empty() {
        return Ok(None);
    }
    let (frame, until) = match frames.split_once("..") {
        Some((first, last)) => (frame_number(first)?, Some(frame_number(last)?)),
        None => (frame_number(frames)?, None),
    };
    let (action, rest) = first_word(rest);
    let once = |event| Ok(Some(Line { number, frame, events: vec![(frame, event)], held: None }));
    let hold = |input: Input, until| {
        let events = vec![(frame, input.event(true)), (until, input.event(false))];
        Ok(Some(Line { number, frame, events, held: Some((input, until)) }))
    };
    match (action.to_lowercase().as_str(), until) {
        ("hold", Some(until)) if until > frame => hold(input(rest)?, until),
        ("hold", _) => Err(format!(
            "`hold` takes a first frame and a later one, as in {frame}..{}",
            frame + 10
        )),
        ("", _) => Err(format!("say what happens at frame {frame}: {ACTIONS}")),
        (_, Some(_)) => Err(format!("only `hold` takes a range of frames, not {}", quoted(action))),
        ("tap", _) => input(rest).and_then(|input| hold(input, frame + input.tap_frames())),
        ("press", _) => once(input(rest)?.event(true)),
        ("release", _) => once(input(rest)?.event(false)),
        ("type", _) => Ok(Some(Line { number, frame, events: typed(frame, rest)?, held: None })),
        ("mouse", _) => {
            let [x, y] =
                pair(rest, 0, 4095).ok_or("`mouse` takes a pixel, as in `mouse 160 100`")?;
            once(Event::MouseTo(x, y))
        }
        ("stick", _) => {
            let why = "`stick` takes two numbers from -100 to 100, as in `stick -50 0`";
            let [x, y] = pair(rest, -100, 100).ok_or(why)?;
            once(Event::StickTo(x, y))
        }
        ("plug" | "unplug" | "end", _) if !rest.is_empty() => {
            Err(format!("nothing follows `{action}`: start a comment with #"))
        }
        ("plug", _) => once(Event::Plug(true)),
        ("unplug", _) => once(Event::Plug(false)),
        ("end", _) => once(Event::End),
        _ => Err(format!("{} is not an action: use {ACTIONS}", quoted(action))),
    }
}

fn without_comment(line: &str) -> &str {
    let mut is_in_quotes = false;
    let starts_comment = |symbol| {
        is_in_quotes ^= symbol == '"';
        symbol == '#' && !is_in_quotes
    };
    line.split(starts_comment).next().unwrap_or(line)
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

/// The start of some text, with what cannot be seen spelled out.
fn quoted(text: &str) -> String {
    format!("{:?}", String::from_iter(text.chars().take(40)))
}

fn frame_number(word: &str) -> Result<u32, String> {
    let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());
    word.parse().ok().filter(|&frame| is_digits && frame <= Script::LAST_FRAME).ok_or_else(|| {
        format!(
            "{} is not a frame: start the line with a number up to {} or a range such as 30..55, \
             or with # for a comment",
            quoted(word),
            Script::LAST_FRAME
        )
    })
}

fn input(name: &str) -> Result<Input, String> {
    fn plain(name: &str) -> String {
        String::from_iter(name.split_whitespace()).to_lowercase()
    }
    static BY_NAME: LazyLock<HashMap<String, Input>> = LazyLock::new(|| {
        let in_rust = Input::all().filter_map(|input| match input {
            Input::Key(key) => Some((plain(&format!("{key:?}")), input)),
            _ => None,
        });
        Input::all().map(|input| (plain(input.name()), input)).chain(in_rust).collect()
    });
    let wanted = plain(name);
    BY_NAME.get(&wanted).copied().ok_or_else(|| {
        let is_like = |name: &&str| wanted.len() > 1 && plain(name).contains(&wanted);
        let mut like = Vec::from_iter(Input::all().map(Input::name).filter(is_like).take(4));
        if like.is_empty() {
            like = vec!["Space", "Left Shift", "Mouse left", "Stick up", "Button 1"];
        }
        format!("{} is not a key or a button: name one, such as {}", quoted(name), like.join(", "))
    })
}

fn typed(frame: u32, quoted: &str) -> Result<Vec<(u32, Event)>, String> {
    let text = quoted.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let text = text.filter(|text| !text.contains('"'));
    let text = text.ok_or("`type` takes text between two straight quotes, as in `type \"Ada\"`")?;
    if frame as usize + text.len() > Script::LAST_FRAME as usize {
        return Err(format!("the text goes on past frame {}: shorten it", Script::LAST_FRAME));
    }
    typing(frame, text).map_err(|it| format!("no key of a US keyboard types {it:?}: leave it out"))
}

fn pair(text: &str, least: i16, most: i16) -> Option<[i16; 2]> {
    let (first, second) = first_word(text);
    let number = |word: &str| word.parse().ok().filter(|it| (least..=most).contains(it));
    Some([number(first.strip_suffix(',').unwrap_or(first))?, number(second)?])
}
