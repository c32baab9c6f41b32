//! The path of the best score. The methods that decide lengths take part too: a length that they rule out takes its bound
//! with it, and every route that they find is scored.

use super::at_once::find_path_at_once;
use super::decide::{find_path, search_within};
use super::longest::{Unfinished, longest_path};
use crate::base::budget::Progress;
use crate::base::tables::{collected, copied};
use crate::base::{Budget, Stop};
use crate::maze::{Maze, Path, Score, Scores, Steps};
use crate::presolve::Presolved;
use crate::solver::instance::Instance;
use crate::solver::knowledge::Knowledge;
use crate::solver::question::{Aim, Goal, Job, Question};
use crate::solver::scoring::Scoring;

/// Where each cell scores the same, the work for each of them of two tries at the most steps. Between the two, any path is
/// found, so that there is one to show if time runs out.
const TRIES: [u64; 2] = [64, 4096];

/// A path of `t` steps whose score is proved best, or `None` if there is no path.
pub fn best_path(
    maze: &Maze,
    t: Steps,
    scores: &Scores,
    budget: &mut Budget,
) -> Result<Option<Path>, Unfinished<Score>> {
    let cells = t.most().saturating_add(1);
    let mut search = BestSearch { maze, t, scores, best: None, at_most: scores.most_points(cells) };
    match search.run(budget) {
        Ok(()) => Ok(search.best),
        Err(stop) => {
            Err(Unfinished { stop, best: search.best, at_most: scores.at_most(search.at_most, cells) })
        }
    }
}

struct BestSearch<'a> {
    maze: &'a Maze,
    t: Steps,
    scores: &'a Scores,
    best: Option<Path>,
    /// In points.
    at_most: i64,
}

impl BestSearch<'_> {
    fn run(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let counts_cells = self.scores.count_cells(self.maze);
        if counts_cells && self.try_most_steps(TRIES[0], budget)? {
            return Ok(());
        }
        let Some(first) = find_path(self.maze, self.t, budget)? else { return Ok(()) };
        self.best = Some(first.try_clone()?);
        if counts_cells
            && (self.t.sole().is_some()
                || self.try_most_steps(TRIES[1], budget)?
                || self.try_longest(budget)?)
        {
            return Ok(());
        }
        let (maze, scores) = (self.maze, self.scores);
        let simplest = Presolved::new(maze, self.t, budget)?.ok_or(Stop::Fault)?;
        // Presolve may have taken every step, which leaves just this path.
        if simplest.inner(&first).len() < 2 {
            return Ok(());
        }
        let mut instance = Instance::undivided(&simplest.maze, simplest.t, budget)?;
        let (problem, known) = (&instance.chain.blocks[0].problem, &mut instance.known[0]);
        let route = instance.chain.route_of(simplest.inner(&first), budget)?;
        let gains = collected(problem.cells().iter().map(|&cell| scores.points(maze, cell)))?;
        let wanted = Aim::at_all(Goal::Best, simplest.t, instance.chain.fixed_steps()).wanted(known)?;
        let scoring = Scoring::new(problem, gains, wanted, copied(&route)?, budget)?;
        let (first_score, outside) = (scoring.score, scores.points_along(maze, &first) - scoring.score);
        known.scoring = Some(Box::new(scoring));
        known.offer(problem, route, budget)?;
        let result = instance.answer(&mut Best { first_score, target: None }, budget);
        // What has been found is checked and handed over whatever the time.
        let cells = instance.chain.join([&instance.known[0].scoring()?.best].into_iter())?;
        self.best = Some(simplest.path(cells, maze, self.t, &mut Budget::default())?);
        self.at_most = self.at_most.min(outside + instance.known[0].score_at_most()?);
        result
    }

    /// Looks for a path of the most steps that `t` allows, and returns whether it found one.
    fn try_most_steps(&mut self, work: u64, budget: &mut Budget) -> Result<bool, Stop> {
        let (rules, floor, (_, most, stride)) =
            (self.maze.rules(), self.maze.floor.open.len() as u64, self.t.parts());
        // Where all paths have one parity, only one of two lengths that are an odd number apart can have any.
        let takes_two = rules.start.is_of_one_colour() && rules.door.is_of_one_colour() && stride % 2 == 1;
        let mut top = self.t.at_least(if takes_two { most.saturating_sub(stride) } else { most });
        if let Some(plain) = self.maze.plain() {
            top = top.of_parity(plain.floor.direct_steps(plain.start, plain.door) % 2);
        }
        if let Some(path) = top.sole().and_then(|t| find_path_at_once(self.maze, t)) {
            return Ok(self.keep(path));
        }
        Ok(most < floor
            && self.keep(search_within(self.maze, top, work * floor, budget)?.settled().flatten()))
    }

    /// Where `t` sets no limit, returns whether the longest path has `t` steps.
    fn try_longest(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        if self.t.most() < self.maze.floor.open.len() as u64 {
            return Ok(false);
        }
        let longest = longest_path(self.maze, budget).map_err(|unfinished| {
            self.at_most = self.at_most.min(unfinished.at_most as i64 + 1);
            self.keep(unfinished.best);
            unfinished.stop
        })?;
        Ok(self.keep(longest))
    }

    /// Takes a path for the best, if it has `t` steps and is no shorter.
    fn keep(&mut self, path: Option<Path>) -> bool {
        let least = self.best.as_ref().map_or(0, Path::steps);
        path.filter(|path| self.t.contains(path.steps() as u64) && path.steps() >= least)
            .map(|path| self.best = Some(path))
            .is_some()
    }
}

struct Best {
    first_score: i64,
    target: Option<u32>,
}

impl Question for Best {
    const JOBS: &[Job] = &[Job::Score, Job::Decide];

    fn is_answered(&mut self, known: &[Knowledge], _: u32, budget: &mut Budget) -> Result<bool, Stop> {
        let scoring = known[0].scoring()?;
        budget.spend(scoring.wanted.len())?;
        self.target = known[0].most_promising();
        let [best, bound] =
            [scoring.score, known[0].score_at_most()?].map(|score| (score - self.first_score) as f64);
        budget.progress = Progress::of((100.0 * best / bound.max(1.0)) as usize, 100);
        Ok(self.target.is_none())
    }

    fn aim(&self, _: usize, known: &Knowledge, job: Job) -> Option<Aim> {
        let (target, scoring) = (self.target?, known.scoring().ok()?);
        let is_undecided = known.undecided().contains(target);
        match job {
            Job::Score => Some(Aim::new(Goal::Best, target, target..=target)),
            _ if is_undecided && known.at_most() == Some(target) => Aim::at_longest(Goal::Longest, known),
            _ if is_undecided || known.found().contains(target) && !scoring.has_seen(target) => {
                Some(Aim::new(Goal::One, target, target.min(known.longest_steps() + 1)..=target))
            }
            _ => None,
        }
    }
}
