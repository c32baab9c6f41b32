//! A failure as a student reads it: in full, in one line, and as HTML with pictures.

use super::case::Case;
use crate::base::Budget;
use crate::base::error::ReadError;
use crate::output::explain;
use crate::output::picture::{View, image_html, verdict_svg};

pub struct Counterexample {
    /// The last one fails.
    pub cases: Vec<Case>,
    /// For where there is room for one line only, as in pytest.
    pub summary: String,
    pub(super) headline: String,
    /// Text to be shown as it is, each piece under a heading. Only here does the program have its say.
    pub(super) listings: Vec<(String, String)>,
    pub(super) verdict: String,
    /// HTML for a notebook, each piece under a heading.
    pub(super) figures: Vec<(String, String)>,
    pub(super) notes: Vec<String>,
}

/// The right answer to a case: whether it is YES, its words, and its picture as HTML.
pub(super) fn right_answer(case: Case, budget: &mut Budget) -> Result<(bool, String, String), ReadError> {
    let maze = case.maze(budget)?;
    let verdict = explain(&maze, case.t.into(), budget)?;
    let svg = verdict_svg(&maze, &verdict, View { caption: false, ..View::default() })?;
    Ok((
        verdict.path().is_some(),
        verdict.text(&maze)?,
        image_html(&svg, "The maze, and what its answer rests on"),
    ))
}

impl Counterexample {
    pub fn text(&self) -> String {
        let listings = self.listings.iter().map(|(heading, lines)| format!("{heading}:\n{lines}"));
        let verdict = format!("{}:\n{}", self.verdict_heading(), self.verdict);
        let parts = [vec![self.headline.clone()], listings.collect(), vec![verdict], self.notes.clone()];
        parts.concat().join("\n\n")
    }

    /// It sets no colour, so that it suits any theme. It needs no script and no inline SVG, which a notebook that is
    /// not trusted would hide.
    pub fn html(&self) -> String {
        let escaped = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let column =
            |heading: &str, body: &str| format!("<div><p><i>{}</i></p>{body}</div>", escaped(heading));
        let row = |columns: String| {
            format!(
                r#"<div style="display:flex;flex-wrap:wrap;gap:0 2.5em;margin-bottom:1em">{columns}</div>"#
            )
        };
        let listing = |(heading, lines): &(String, String)| {
            column(
                heading,
                &format!(r#"<pre style="margin:0;white-space:pre-wrap">{}</pre>"#, escaped(lines)),
            )
        };
        format!(
            "<div><p><b>{}</b></p>{}<p><i>{}:</i> {}</p>{}{}</div>",
            escaped(&self.headline),
            row(self.listings.iter().map(listing).collect()),
            self.verdict_heading(),
            escaped(&self.verdict),
            row(self.figures.iter().map(|(heading, html)| column(heading, html)).collect()),
            String::from_iter(
                self.notes.iter().map(|note| format!("<p>{}</p>", escaped(note).replace('\n', "<br>")))
            ),
        )
    }

    /// The same, as a file of its own.
    pub fn page(&self) -> String {
        let head = r#"<html lang="en"><meta charset="utf-8"><title>A counterexample</title>"#;
        format!("<!DOCTYPE html>\n{head}\n{}\n</html>\n", self.html())
    }

    fn verdict_heading(&self) -> &'static str {
        if self.cases.len() == 1 { "The right answer" } else { "The right answer to the last case" }
    }
}
