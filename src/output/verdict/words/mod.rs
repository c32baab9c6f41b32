//! A finding as a sentence or two, with the maze's own numbers.

mod unmet;

use crate::base::error::plural;
use crate::maze::{Cells, HUGE_T, Maze, Path, Rule, Rules, Steps};
use crate::problem::steps;
use crate::reasons::{Census, Grounds};

pub(super) fn of(maze: &Maze, t: Steps, finding: &Result<Path, Grounds>) -> String {
    let speaker = Speaker { maze, rules: &maze.rules(), t };
    match finding {
        Ok(path) => speaker.yes(path),
        Err(_) if t.least().is_none() => "The range of steps is empty.".into(),
        Err(Grounds::Unreachable(reach)) => speaker.unreachable(reach.len()),
        Err(Grounds::Parity(shortest)) => speaker.parity(steps(shortest)),
        Err(Grounds::TooSoon(shortest)) => speaker.too_soon(steps(shortest).into()),
        Err(Grounds::TooFewCells(census, least)) => speaker.too_few_cells(census, *least),
        Err(Grounds::ColourShortage { census, t, colour, needed }) => {
            speaker.colour_shortage(census, *t, *colour, *needed)
        }
        Err(Grounds::UnmetRule(_, unmet)) => speaker.unmet(unmet),
        Err(Grounds::OtherTimes(times, culprit)) => speaker.other_times(times, *culprit),
        Err(Grounds::Remainder(residues)) => speaker.remainder(residues.modulus, &residues.remainders),
        Err(Grounds::Search(census, culprit)) => speaker.search(census, *culprit),
    }
}

const CHECKERBOARD: &str = "Colour the maze like a checkerboard. Every step changes colour";

/// "1 and 7", or with an evenly spaced run cut short, "2, 4, ..., 20 and 26".
fn listed(numbers: &[u32]) -> String {
    let (mut items, mut rest) = (Vec::new(), numbers);
    while let [first, later @ ..] = rest {
        let spacing = later.first().map_or(0, |second| second - first);
        let run = 1 + rest.windows(2).take_while(|pair| pair[1] - pair[0] == spacing).count();
        items.push(if run > 5 {
            format!("{first}, {}, ..., {}", rest[1], rest[run - 1])
        } else {
            first.to_string()
        });
        rest = if run > 5 { &rest[run..] } else { later };
    }
    in_a_sentence(items)
}

/// "a, b and c".
fn in_a_sentence(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

fn without(culprit: Option<Rule>) -> String {
    culprit.map_or(String::new(), |rule| format!(" Without {} there would be one.", rule.keyword()))
}

struct Speaker<'a> {
    maze: &'a Maze,
    rules: &'a Rules,
    t: Steps,
}

impl Speaker<'_> {
    fn is_loop(&self) -> bool {
        self.rules.loop_start().is_some()
    }

    fn noun(&self) -> &'static str {
        if self.is_loop() { "loop" } else { "path" }
    }

    /// What the start and the door are called.
    fn ends(&self) -> [&'static str; 2] {
        let name = |cells: &Cells, one, several| match cells {
            Cells::One(_) => one,
            Cells::Several(_) => several,
            Cells::All => "anywhere",
        };
        [name(&self.rules.start, "S", "a start"), name(&self.rules.door, "D", "a door")]
    }

    /// "from S to D".
    fn way(&self) -> String {
        let [start, door] = self.ends();
        if self.is_loop() { "through S".into() } else { format!("from {start} to {door}") }
    }

    fn has_more_rules(&self) -> bool {
        Rule::ALL
            .into_iter()
            .any(|rule| ![Rule::Barriers, Rule::OneWay].contains(&rule) && self.rules.has(rule))
    }

    /// Among one-way steps, some cells that count as usable may not be.
    fn only(&self) -> &'static str {
        if self.rules.has(Rule::OneWay) { "at most" } else { "only" }
    }

    /// The shortest path that is spoken of knows only the walls, the one-way steps and the ends.
    fn the_shortest(&self) -> &'static str {
        if self.has_more_rules() { "Even without the other rules, the shortest" } else { "The shortest" }
    }

    /// "exactly 5 steps", "4 to 8 steps".
    fn asked(&self) -> String {
        format!("{}{}", if self.t.sole().is_some() { "exactly " } else { "" }, self.t.described())
    }

    /// "A path of 9 steps", for the least of the times that are left.
    fn a_path_of(&self, least: u64) -> String {
        let or_more = if self.t.sole().is_none() && least < HUGE_T { " or more" } else { "" };
        format!("{} of {}{or_more}", self.noun(), Steps::from(least).described())
    }

    /// What rules out the times of a range that come before `least`.
    fn before(&self, census: &Census, least: u64) -> String {
        if self.t.least() == Some(least) {
            return String::new();
        }
        let shortest = plural(steps(&census.shortest), "step");
        format!(
            "{} {} takes {shortest}, and that or parity rules out the times below {least}. ",
            self.the_shortest(),
            self.noun()
        )
    }

    fn yes(&self, path: &Path) -> String {
        let steps = if self.t.sole().is_some() { self.asked() } else { plural(path.steps(), "step") };
        let rules = if self.has_more_rules() { " and obeys the rules" } else { "" };
        format!("There is a {} of {steps} {} that enters no cell twice{rules}.", self.noun(), self.way())
    }

    fn unreachable(&self, reached: usize) -> String {
        let cells = plural(reached, "cell");
        let has_one_way = self.rules.has(Rule::OneWay);
        let walls = if has_one_way { "Walls or one-way steps" } else { "Walls" };
        match self.ends() {
            _ if self.is_loop() && has_one_way => {
                format!("No loop passes through S: {} leave no way back to it.", walls.to_lowercase())
            }
            _ if self.is_loop() => {
                "No loop passes through S: no two of its neighbours are joined except by S itself.".into()
            }
            ["S", "D"] if reached == 1 => format!("{walls} separate S from D: S cannot take a single step."),
            ["S", "D"] => format!("{walls} separate S from D: S reaches only {cells}, counting itself."),
            ["S", _] => format!(
                "{walls} keep S from every other cell that is a door: S reaches only {cells}, counting itself."
            ),
            _ => format!("{walls} keep each start from every other cell that is a door."),
        }
    }

    fn parity(&self, shortest: u32) -> String {
        let (colours, every, this) = if shortest.is_multiple_of(2) {
            ("the same colour", "even", "odd")
        } else {
            ("different colours", "odd", "even")
        };
        let ends = match self.ends() {
            _ if self.is_loop() => "a loop ends on the colour that it began on".into(),
            [start, door] => format!("{start} and {door} have {colours}"),
        };
        let t = match self.t.sole() {
            Some(t) if t < HUGE_T => t.to_string(),
            Some(_) => "t".into(),
            None => "every time asked for".into(),
        };
        let example =
            if self.has_more_rules() { String::new() } else { format!(" (the shortest takes {shortest})") };
        format!(
            "{CHECKERBOARD}, and {ends}. So every {} takes an {every} number of steps{example}, but {t} is {this}.",
            self.noun()
        )
    }

    fn too_soon(&self, shortest: u64) -> String {
        let but = match self.t.most() {
            most if most < shortest => format!("which is more than {most}"),
            _ => "and the times asked for are less than that or have the wrong parity".into(),
        };
        format!(
            "{} {} {} takes {}, {but}.",
            self.the_shortest(),
            self.noun(),
            self.way(),
            plural(shortest, "step")
        )
    }

    fn too_few_cells(&self, census: &Census, least: u64) -> String {
        let needed = if least >= HUGE_T {
            "far more".into()
        } else {
            (least + u64::from(!self.is_loop())).to_string()
        };
        let (usable, open) = (census.cells(), census.open);
        let supply = if usable == open as u64 {
            format!("the maze has only {usable} open cells")
        } else {
            format!(
                "{} {usable} of the {open} open cells lie on any {} {}. The rest are dead ends or out of reach",
                self.only(),
                self.noun(),
                self.way()
            )
        };
        format!(
            "{}Counting its start, a {} needs {needed} cells, but {supply}.",
            self.before(census, least),
            self.a_path_of(least)
        )
    }

    fn colour_shortage(&self, census: &Census, least: u64, colour: usize, needed: u64) -> String {
        let own = match self.rules.start.sole() {
            Some(_) => ["S's colour".into(), "the colour opposite to S's".into()],
            None => {
                let cell = self.maze.floor.position(census.shortest[0]);
                [format!("the colour of {cell:?}"), format!("the colour opposite to that of {cell:?}")]
            }
        };
        let only = if self.rules.has(Rule::OneWay) { "At most" } else { "Only" };
        let supply = match census.cells() == census.open as u64 {
            true if census.colours[colour] == 1 => "open cell has that colour".into(),
            true => "open cells have that colour".into(),
            false => format!("of that colour lie on any {} {}", self.noun(), self.way()),
        };
        format!(
            "{}{CHECKERBOARD}, so a {} needs {needed} cells of {}. {only} {} {supply}.",
            self.before(census, least),
            self.a_path_of(least),
            own[colour],
            census.colours[colour],
        )
    }

    fn other_times(&self, times: &[u32], culprit: Option<Rule>) -> String {
        let rules = if self.has_more_rules() { " that obeys the rules" } else { "" };
        let possible = if times == [1] { "1 step is".into() } else { format!("{} steps are", listed(times)) };
        format!(
            "No {} {}{rules} takes {}: a complete search proves that only {possible} possible.{}",
            self.noun(),
            self.way(),
            self.asked(),
            without(culprit)
        )
    }

    fn remainder(&self, modulus: u32, remainders: &[u32]) -> String {
        let left = remainders.iter().map(u32::to_string).collect::<Vec<_>>().join(" or ");
        let but = match self.t.sole() {
            Some(t) => format!("{t} leaves {}, so none takes {}", t % u64::from(modulus), self.asked()),
            None => "no time asked for that the maze has room for does".into(),
        };
        format!(
            "The corridors of this maze come in regular lengths. So the steps of every {} {} leave a remainder of {left} when divided by {modulus}. But {but}.",
            self.noun(),
            self.way()
        )
    }

    fn search(&self, census: &Census, culprit: Option<Rule>) -> String {
        let (noun, shortest) = (self.noun(), plural(steps(&census.shortest), "step"));
        let hint = without(culprit);
        if self.has_more_rules() || self.rules.has(Rule::OneWay) {
            let of_length =
                if self.t == Steps::ANY { String::new() } else { format!(" of {}", self.asked()) };
            return format!("A complete search proves that no {noun}{of_length} obeys all the rules.{hint}");
        }
        format!(
            "The parity is right, the shortest {noun} takes {shortest} and the {} usable cells would be enough, yet a complete search proves that no {noun} takes {}.{hint}",
            census.cells(),
            self.asked()
        )
    }
}
