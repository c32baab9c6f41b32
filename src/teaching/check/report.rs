//! A failure as a student reads it: in full, in one line, and as HTML with a picture.

use super::case::{Case, judge_file};
use super::examiner::{Examiner, Failure, Fault};
use super::mistakes::Mistake;
use super::program::{Ending, Reply};
use crate::base::error::{ReadError, plural};
use crate::output::{explain, picture};

/// How much is shown of what the program said.
const MOST_LINES: usize = 12;
const MOST_LETTERS: usize = 160;
/// Of a longer history of calls to a function, only the end is shown.
const MOST_CALLS: usize = 12;

pub struct Counterexample {
    /// The last one fails.
    pub cases: Vec<Case>,
    /// For where there is room for one line only, as in pytest.
    pub summary: String,
    headline: String,
    /// Text to be shown as it is, each piece under a heading. Only here does the program have its say.
    listings: Vec<(String, String)>,
    verdict: String,
    picture: String,
    notes: Vec<String>,
}

impl Counterexample {
    pub(super) fn new(
        examiner: &mut Examiner,
        failure: Failure,
        mistake: Option<Mistake>,
    ) -> Result<Self, ReadError> {
        let last = failure.cases[failure.cases.len() - 1];
        let maze = last.maze(examiner.budget)?;
        let verdict = explain(&maze, last.t.into(), examiner.budget)?;
        let wording = Wording {
            failure: &failure,
            function: examiner.program.function_name(),
            right: verdict.path().is_some(),
            seconds: examiner.timeout.as_secs_f64(),
        };
        let cause = match &mistake {
            Some(mistake) => format!(" Likely cause: {}", mistake.cause),
            None if failure.cases.len() > 1
                && !matches!(failure.fault, Fault::TooFewLines | Fault::TooManyLines) =>
            {
                let earlier = plural(failure.cases.len() - 1, "earlier case");
                format!(" Something is left over from {earlier}: see .cases.")
            }
            None => String::new(),
        };
        Ok(Self {
            summary: format!("{:?}, t={}: {}.{cause}", last.grid(), last.t, wording.in_brief()),
            headline: wording.headline(),
            listings: wording.listings(),
            verdict: verdict.text(&maze),
            picture: picture::verdict_svg(&maze, &verdict, Default::default())?,
            notes: wording.notes(mistake),
            cases: failure.cases,
        })
    }

    pub fn text(&self) -> String {
        let listings = self.listings.iter().map(|(heading, lines)| format!("{heading}:\n{lines}"));
        let verdict = format!("{}:\n{}", self.verdict_heading(), self.verdict);
        let parts = [vec![self.headline.clone()], listings.collect(), vec![verdict], self.notes.clone()];
        parts.concat().join("\n\n")
    }

    /// It sets no colour, so that it suits any theme. The picture has the verdict as its caption.
    pub fn html(&self) -> String {
        let escaped = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let column =
            |heading: &str, body: &str| format!("<div><p><i>{}</i></p>{body}</div>", escaped(heading));
        let listing = |(heading, lines): &(String, String)| {
            column(
                heading,
                &format!(r#"<pre style="margin:0;white-space:pre-wrap">{}</pre>"#, escaped(lines)),
            )
        };
        format!(
            r#"<div><p><b>{}</b></p><div style="display:flex;flex-wrap:wrap;gap:0 2.5em;margin-bottom:1em">{}{}</div>{}</div>"#,
            escaped(&self.headline),
            self.listings.iter().map(listing).collect::<String>(),
            column(self.verdict_heading(), &self.picture),
            self.notes.iter().map(|note| format!("<p>{}</p>", escaped(note))).collect::<String>(),
        )
    }

    fn verdict_heading(&self) -> &'static str {
        if self.cases.len() == 1 { "The right answer" } else { "The right answer to the last case" }
    }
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

    fn headline(&self) -> String {
        let (kind, deed) = self.fault();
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
        let mut listings = vec![(heading, judge_file(&cases[hidden..]).trim_end().to_owned())];
        let mut replies = &run.replies[..];
        if let Some(name) = self.function {
            let call = |case: &Case| format!("{}({:?}, {})", printable(name), case.grid(), case.t);
            listings.push(("In Python".into(), Vec::from_iter(cases[hidden..].iter().map(call)).join("\n")));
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

    fn notes(&self, mistake: Option<Mistake>) -> Vec<String> {
        let Some(Mistake { cause, moves }) = mistake else {
            return Vec::from_iter(self.advice().map(String::from));
        };
        let mut note = format!("Likely cause: {cause}");
        if !moves.is_empty() {
            let moves = Vec::from_iter(moves.iter().map(|&index| ["up", "right", "down", "left"][index]));
            note += &format!("\nIts false path here: {}.", moves.join(", "));
        }
        vec![note + "\nA search with that mistake agrees with yours on every case that was tried."]
    }

    fn advice(&self) -> Option<&'static str> {
        let Failure { cases, run, fault, is_flaky, asked, .. } = self.failure;
        let (is_function, has_all_lines) = (self.function.is_some(), run.replies.len() >= cases.len());
        let has_line = |test: fn(&str) -> bool| run.replies.iter().any(|reply| test(self.reply(reply)));
        Some(match fault {
            _ if *is_flaky => {
                "It passed when it was run again, so it does not always do the same.\n\
                 Look for a variable that is never given a value, a read outside an array, or data that cases share."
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
            _ if cases.len() > 1 => {
                "State left over from an earlier case is the cause: the result depends on what came before.\n\
                 Reset every flag, counter and mark, and the grid itself, at the start of each case."
            }
            Fault::TooFewLines | Fault::TooManyLines => {
                "It must print one line for each case and nothing else, and stop at 0 0 0 without answering it."
            }
            Fault::Crash | Fault::OutOfTime if !is_function && has_all_lines => {
                "That was after it had printed its answer. It must stop at 0 0 0, with exit status 0."
            }
            Fault::OutOfTime => {
                "Even a search that prunes nothing needs only a moment here, so look for a loop that never ends.\n\
                 If it is only slow to start, give it a longer timeout."
            }
            Fault::WrongAnswer if is_function && *asked > 1 => {
                "No known mistake matches, so follow this call by hand. Mind the bounds: index -1 wraps round.\n\
                 If the call is right in a fresh Python, look for something kept between calls, such as a cache."
            }
            _ => return None,
        })
    }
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
