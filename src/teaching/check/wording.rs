//! The words for a program that gives no right answer to some case.

use super::case::{Case, HEAVY_WALKS, LineEnd, judge_file};
use super::examiner::{Examiner, Failure, Fault};
use super::mistakes::Diagnosis;
use super::program::{Ending, Reply};
use super::report::{Counterexample, right_answer};
use crate::base::error::{ReadError, plural};
use crate::maze::Direction;

/// How much is shown of what the program said.
const MOST_LINES: usize = 12;
const MOST_LETTERS: usize = 160;
/// Of a longer history of calls to a function, only the end is shown.
const MOST_CALLS: usize = 12;

const READING_CURE: &str = "It is right on the same cases with plain lines, but a judge's files may have such line ends.\n\
    Do not skip one character with getchar(), or read cells with scanf(\"%c\"). Read each row with scanf(\"%s\", row), or\n\
    each cell with scanf(\" %c\", &cell), with its space, or cin >> cell. In Python or Java, strip or split each line.";

pub(super) fn report(
    examiner: &mut Examiner,
    failure: Failure,
    diagnosis: Diagnosis,
) -> Result<Counterexample, ReadError> {
    let last = failure.cases[failure.cases.len() - 1];
    let (right, verdict, picture) = right_answer(last, examiner.budget)?;
    let (function, seconds) = (examiner.program.function_name(), examiner.timeout.as_secs_f64());
    let wording = Wording { failure: &failure, function, right, seconds };
    let is_miscounted = matches!(failure.fault, Fault::TooFewLines | Fault::TooManyLines);
    let cause = match (&diagnosis.causes[..], wording.line_end()) {
        ([cause], _) => format!(" Likely cause: {cause}"),
        (causes @ [_, ..], _) => {
            // Their first sentences, since pytest cuts a long line.
            let briefs = causes.iter().filter_map(|cause| cause.trim_end_matches('.').split(". ").next());
            format!(" Likely causes: {}.", Vec::from_iter(briefs).join("; or "))
        }
        (_, Some(line_end)) => format!(" That is only if each line ends in {line_end}."),
        _ if failure.cases.len() > 1 && !is_miscounted => {
            format!(
                " That is only after {}, so something is left over: see .cases.",
                plural(failure.cases.len() - 1, "earlier case")
            )
        }
        _ => String::new(),
    };
    let (mut listings, mut notes) = (wording.listings(), wording.notes(diagnosis));
    if let Some((runs, how)) =
        examiner.crashes.as_ref().filter(|_| !matches!(failure.run.ending, Ending::Crashed(_)))
    {
        listings.push((
            format!("On other input it crashed, in {}, with", plural(runs, "run")),
            shown(how.lines()),
        ));
        notes.push("The crash may have the same cause, or one of its own.".into());
    }
    Ok(Counterexample {
        summary: format!("{:?}, t={}: {}.{cause}", last.grid(), last.t, wording.in_brief()),
        headline: wording.headline(),
        listings,
        verdict,
        figures: vec![(String::new(), picture)],
        notes,
        cases: failure.cases,
    })
}

struct Wording<'a> {
    failure: &'a Failure,
    function: Option<&'a str>,
    /// The answer to the last case.
    right: bool,
    seconds: f64,
}

impl Wording<'_> {
    fn word(&self, answer: bool) -> &'static str {
        (if self.function.is_some() { ["False", "True"] } else { ["NO", "YES"] })[usize::from(answer)]
    }

    fn verb(&self) -> &'static str {
        if self.function.is_some() { "returned" } else { "printed" }
    }

    fn reply<'a>(&self, reply: &'a Reply) -> &'a str {
        match reply {
            Reply::Answer(answer) => self.word(*answer),
            Reply::Other(text) => text,
        }
    }

    /// The kind of fault, and what the program did.
    fn fault(&self) -> (&'static str, String) {
        let (Failure { cases, run, fault, .. }, verb) = (self.failure, self.verb());
        let lines =
            format!("printed {} for {}", plural(run.replies.len(), "line"), plural(cases.len(), "case"));
        match fault {
            Fault::WrongAnswer => {
                let (said, right) = (self.word(!self.right), self.word(self.right));
                ("Wrong answer", format!("{verb} {said}, but the answer is {right}"))
            }
            Fault::NotAnAnswer if self.function.is_some() => {
                ("Not an answer", "must return True or False".into())
            }
            Fault::NotAnAnswer => ("Not an answer", "must print exactly YES or NO, in capitals".into()),
            Fault::TooFewLines => ("Too few lines", lines),
            Fault::TooManyLines if run.ending == Ending::Flooded => {
                ("Too many lines", "kept printing until it was stopped".into())
            }
            Fault::TooManyLines => ("Too many lines", lines),
            Fault::Crash => ("Crash", "ended with an error".into()),
            Fault::OutOfTime => ("Out of time", format!("was still running after {} s", self.seconds)),
        }
    }

    fn line_end(&self) -> Option<&'static str> {
        match self.failure.line_end {
            LineEnd::Plain => None,
            LineEnd::Space => Some("a space"),
            LineEnd::CrLf => Some("CR LF"),
        }
    }

    fn headline(&self) -> String {
        let (kind, deed) = self.fault();
        if let Some(line_end) = self.line_end() {
            return format!("Line ends: when each line ends in {line_end}, the program {deed}.");
        }
        format!("{kind}: the {} {deed}.", if self.function.is_some() { "function" } else { "program" })
    }

    fn in_brief(&self) -> String {
        let (run, (kind, deed)) = (&self.failure.run, self.fault());
        match (self.failure.fault, &run.ending, run.replies.last()) {
            (_, Ending::Crashed(how), _) => format!("crashed with {}", shown(how.lines().take(1))),
            (Fault::NotAnAnswer, _, Some(reply)) => {
                format!("{} {}, but {deed}", self.verb(), shown([self.reply(reply)].into_iter()))
            }
            (Fault::WrongAnswer, ..) => deed,
            _ => format!("{}: it {deed}", kind.to_lowercase()),
        }
    }

    fn listings(&self) -> Vec<(String, String)> {
        let Failure { cases, run, .. } = self.failure;
        let hidden = if self.function.is_some() { cases.len().saturating_sub(MOST_CALLS) } else { 0 };
        let heading = match hidden {
            0 => "Input".into(),
            _ => format!("The end of the input (.cases has all {})", cases.len()),
        };
        let mut listings =
            vec![(heading, judge_file(&cases[hidden..], LineEnd::Plain).trim_end().to_owned())];
        if self.line_end().is_some() {
            let escaped = judge_file(cases, self.failure.line_end).escape_default().to_string();
            listings
                .push(("To make it with those line ends".into(), format!("printf '{escaped}' > input.txt")));
        }
        let mut replies = &run.replies[..];
        if let Some(name) = self.function {
            listings.push((
                "In Python".into(),
                Vec::from_iter(cases[hidden..].iter().map(|case| call(name, case))).join("\n"),
            ));
            let answered = run.ending == Ending::Finished;
            replies = &replies[replies.len().saturating_sub(answered.into())..];
        }
        if !replies.is_empty() {
            let who = if self.function.is_some() && cases.len() > 1 { "The last call" } else { "It" };
            let said = shown(replies.iter().map(|reply| self.reply(reply)));
            listings.push((format!("{who} {}", self.verb()), said));
        }
        if let Ending::Crashed(how) = &run.ending {
            listings.push(("It crashed with".into(), shown(how.lines())));
        }
        listings
    }

    fn notes(&self, Diagnosis { causes, moves, evidence }: Diagnosis) -> Vec<String> {
        let mut note = match causes[..] {
            [] => return Vec::from_iter(self.advice().map(String::from)),
            [cause] => format!("Likely cause: {cause}"),
            _ => format!("Likely causes, which its answers do not tell apart:\n- {}", causes.join("\n- ")),
        };
        if !moves.is_empty() {
            let moves = Vec::from_iter(moves.iter().map(|&index| Direction::nth(index).name()));
            note += &format!("\nIts false path here: {}.", moves.join(", "));
        }
        vec![format!("{note}\n{}", evidence.join("\n"))]
    }

    fn advice(&self) -> Option<&'static str> {
        let Failure { cases, run, fault, is_flaky, asked, .. } = self.failure;
        let (is_function, has_all_lines) = (self.function.is_some(), run.replies.len() >= cases.len());
        let has_line = |test: fn(&str) -> bool| run.replies.iter().any(|reply| test(self.reply(reply)));
        Some(match fault {
            _ if self.line_end().is_some() => READING_CURE,
            _ if *is_flaky => {
                "It passed when it was run again, so it does not always do the same.\n\
                 Look for a variable that is never given a value, a read outside an array, data that cases share,\n\
                 or a search that gives up by the clock."
            }
            Fault::TooFewLines if *asked == 1 => {
                "It printed nothing at all. Look for a freopen left in: it must read standard input and print to standard output.\n\
                 Or else it stops before the first case, or never flushes its output."
            }
            Fault::TooFewLines
                if has_line(|line| line.matches("YES").count() + line.matches("NO").count() > 1) =>
            {
                "Its answers run together. End each with a newline."
            }
            Fault::TooManyLines if has_line(str::is_empty) => {
                "It prints blank lines. Print only the answers."
            }
            Fault::TooFewLines | Fault::TooManyLines if cases.len() > 1 => {
                "It must read cases until 0 0 0, and print one line for each.\n\
                 Check that it loops, and that it reads N rows of M letters, so that it finds the next case."
            }
            Fault::WrongAnswer if cases.len() > 1 && self.failure.suspect.walks() == HEAVY_WALKS => {
                "The result depends on what came before, and the last case takes a long search.\n\
                 It may give up by a clock or a count of nodes that runs on from case to case, or other state may be left over."
            }
            _ if cases.len() > 1 => {
                "State left over from an earlier case is the cause: the result depends on what came before.\n\
                 Reset every flag, counter and mark, and the grid itself, at the start of each case.\n\
                 A search that returns early on success leaves its whole path marked."
            }
            Fault::TooManyLines if *asked == 1 => {
                "It must print one line for each case and nothing else, and stop at 0 0 0 without answering it.\n\
                 If those are the answers to some other input, look for a freopen left in."
            }
            Fault::TooFewLines | Fault::TooManyLines => {
                "It must print one line for each case and nothing else, and stop at 0 0 0 without answering it."
            }
            Fault::Crash | Fault::OutOfTime if !is_function && has_all_lines => {
                "That was after it had printed its answer. It must stop at 0 0 0, with exit status 0."
            }
            Fault::Crash if !is_function && *asked == 1 => {
                "That was the first and smallest case, so check the command too: run it by hand on this input."
            }
            Fault::OutOfTime => {
                "Even a search that prunes nothing needs only a moment here, so look for a loop that never ends.\n\
                 If it is only slow to start, give it a longer timeout."
            }
            Fault::WrongAnswer if is_function && *asked > 1 => {
                "No known mistake matches, so follow this call by hand. Mind the bounds: index -1 wraps round.\n\
                 If the call is right in a fresh Python, look for something kept between calls, such as a cache."
            }
            Fault::WrongAnswer => "No known mistake matches its answers, so follow this case by hand.",
            Fault::Crash => {
                "No known mistake explains the crash. Look for an index outside an array, or a recursion that never ends."
            }
            Fault::NotAnAnswer => return None,
        })
    }
}

/// As it is written in Python.
pub(super) fn call(function: &str, case: &Case) -> String {
    format!("{}({:?}, {})", printable(function), case.grid(), case.t)
}

/// The first few lines, made safe to show.
fn shown<'a>(mut lines: impl Iterator<Item = &'a str>) -> String {
    let mut kept = Vec::from_iter(lines.by_ref().take(MOST_LINES).map(printable));
    kept.extend(lines.next().map(|_| "...".into()));
    kept.join("\n")
}

/// The start of a line, with escapes for what a terminal would obey or would not show.
fn printable(line: &str) -> String {
    let letter = |letter: char| match letter {
        '\'' | '"' | '\\' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    line.chars()
        .take(MOST_LETTERS)
        .map(letter)
        .chain(line.chars().nth(MOST_LETTERS).map(|_| "...".into()))
        .collect()
}
