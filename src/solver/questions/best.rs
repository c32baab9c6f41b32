//! The path of the best score. The methods that decide lengths take part too: a length that they rule out takes its bound
//! with it, and every route that they find is scored.

use super::at_once::find_path_at_once;
use super::decide::{search_presolved, search_within};
use super::incumbent::{Incumbent, Unfinished, Wishes};
use super::longest::LongestSearch;
use super::varied::vary;
use crate::base::budget::{Progress, Quota};
use crate::base::tables::{collected, copied};
use crate::base::{Budget, Stop};
use crate::looks::Restyling;
use crate::maze::{Cells, Maze, Path, Scores, Steps};
use crate::presolve::Presolved;
use crate::problem::steps;
use crate::solver::instance::Instance;
use crate::solver::knowledge::Knowledge;
use crate::solver::question::{Aim, Goal, Job, Question};
use crate::solver::schedule::Schedule;
use crate::solver::scoring::Scoring;

/// Where each cell scores the same, the work for each of them of two tries at the most steps. Between the two, any path is
/// found, so that there is one to show if time runs out.
const TRIES: [u64; 2] = [64, 4096];

/// The path of `t` steps with the best score. Unless an effort ran out first, it is proved.
pub fn best_path(
    maze: &Maze,
    t: Steps,
    scores: &Scores,
    wishes: Wishes,
    budget: &mut Budget,
) -> Result<Incumbent, Unfinished> {
    let cells = t.most().saturating_add(1);
    let mut search = BestSearch {
        maze,
        t,
        scores,
        wishes,
        best: None,
        at_most: scores.most_points(cells),
        standing: None,
    };
    let result = search.run(budget);
    let BestSearch { best, at_most, standing, .. } = search;
    // Of equal scores the last is taken, which is the shorter path.
    let path = best.into_iter().chain(standing).max_by_key(|path| scores.points_along(maze, path));
    let at_most = match &path {
        Some(path) if scores.points_along(maze, path) >= at_most => scores.of_path(maze, path),
        _ => scores.at_most(at_most, cells),
    };
    Incumbent { path, at_most }.after(result)
}

struct BestSearch<'a> {
    maze: &'a Maze,
    t: Steps,
    scores: &'a Scores,
    wishes: Wishes,
    /// Of the paths that take a step, the best so far and a bound in points.
    best: Option<Path>,
    at_most: i64,
    /// The best of those that take none.
    standing: Option<Path>,
}

impl BestSearch<'_> {
    fn points(&self, path: Option<&Path>) -> i64 {
        path.map_or(i64::MIN, |path| self.scores.points_along(self.maze, path))
    }

    fn run(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (maze, scores, wishes) = (self.maze, self.scores, self.wishes);
        self.standing = Path::standing(maze, self.t, |cell| scores.points(maze, cell))?;
        let (end, mut posed) = (budget.work.quota(wishes.work()), None);
        // A wish for turns changes the whole route, which for a long one takes most of an effort.
        let has_wish = wishes.effort.and(wishes.style).is_some_and(|style| style.turns.is_some());
        let wish_work = 2e5 * self.t.most().min(maze.floor.open.len() as u64) as f64;
        let kept = if has_wish { (wish_work / wishes.work().max(1) as f64).clamp(0.1, 0.6) } else { 0.1 };
        let mut result =
            wishes.search(1.0 - kept, budget, |quota, budget| self.search(&mut posed, quota, budget));
        let may_go_on = matches!(result, Ok(()) | Err(Stop::Timeout));
        let style = wishes.style.filter(|_| may_go_on);
        if let Some((simplest, instance)) = &mut posed {
            let (problem, scoring) = (&instance.chain.blocks[0].problem, instance.known[0].scoring_mut()?);
            let may_shorten = !scoring.is_shortest && scoring.wanted.first() < Some(steps(&scoring.best));
            if style.is_some() || may_go_on && may_shorten {
                // With an effort, looks may cost a little. They never cost a proof.
                let may_trade = wishes.effort.is_some() && !scoring.is_proved;
                let most_work = match style.is_some() || wishes.effort.is_some() {
                    true => budget.work.left_of(end).max(wishes.work() / 16) + 1,
                    false => (1 << 18) + budget.work.spent() / 8,
                };
                let (points, lengths) = (&scoring.gains[..], &scoring.wanted);
                let restyling = Restyling { problem, points, lengths, style, may_trade, most_work };
                result =
                    budget.booked("restyling", |budget| restyling.run(&mut scoring.best, budget)).and(result);
            }
            // A timeout that cuts short only the search for fewer steps loses no proof. But an effort promises one path.
            if scoring.is_proved && style.is_none() && wishes.effort.is_none() && result == Err(Stop::Timeout)
            {
                result = Ok(());
            }
            // What has been found is checked and handed over whatever the time.
            let cells = instance.chain.join([&scoring.best].into_iter())?;
            self.best = Some(simplest.path(cells, maze, self.t, &mut Budget::default())?);
        } else if let Some((path, style)) = self.best.as_mut().zip(style) {
            result = vary(maze, path, style, [0, wishes.work() / 4], budget).and(result);
        }
        result
    }

    /// Leaves the best route in what it has `posed`, if it came to that.
    fn search(
        &mut self,
        posed: &mut Option<(Presolved, Instance)>,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (maze, scores, began) = (self.maze, self.scores, budget.work.spent());
        let Some(simplest) = self.settle_or_presolve(quota, budget)? else { return Ok(()) };
        let first = self.best.as_ref().ok_or(Stop::Fault)?;
        let mut instance = Instance::undivided(&simplest.maze, simplest.t, budget)?;
        let (problem, known) = (&instance.chain.blocks[0].problem, &mut instance.known[0]);
        let route = instance.chain.route_of(simplest.inner(first), budget)?;
        let gains = collected(problem.cells().iter().map(|&cell| scores.points(maze, cell)))?;
        let wanted = Aim::at_all(Goal::Best, simplest.t, instance.chain.fixed_steps()).wanted(known)?;
        let mut scoring = Scoring::new(problem, gains, wanted, copied(&route)?, budget)?;
        let (first_score, outside) = (scoring.score, scores.points_along(maze, first) - scoring.score);
        scoring.bar = first_score.max(self.points(self.standing.as_ref()).saturating_sub(outside));
        known.scoring = Some(Box::new(scoring));
        known.offer(problem, route, budget)?;
        instance.schedule.seed = self.wishes.seed();

        let (instance, question) =
            (&mut posed.insert((simplest, instance)).1, &mut Best { first_score, target: None });
        let result = instance.answer_within(question, quota, budget);
        self.at_most = self.at_most.min(outside + instance.known[0].score_at_most()?);
        // A proof leaves open whether fewer steps would do. That gets a little work, and no more.
        let quota = budget.work.quota((1 << 17) + (budget.work.spent() - began) / 16);
        let mut is_proved = result?;
        instance.known[0].scoring_mut()?.is_proved = is_proved;
        while is_proved && instance.known[0].scoring_mut()?.seek_shorter_equal() {
            instance.schedule = Schedule::new(1)?;
            is_proved = instance.answer_within(question, quota, budget)?;
        }
        instance.known[0].scoring_mut().map(|scoring| scoring.is_shortest = is_proved)
    }

    /// Finds a first path. Returns the simplest maze, unless no search by score is needed.
    fn settle_or_presolve(&mut self, quota: Quota, budget: &mut Budget) -> Result<Option<Presolved>, Stop> {
        let (maze, t, counts_cells) = (self.maze, self.t, self.scores.count_cells(self.maze));
        if !(counts_cells && self.try_most_steps(TRIES[0], quota, budget)?)
            && let Some(simplest) = Presolved::new(maze, t, budget)?
            && let Some(cells) = search_presolved(&simplest, u64::MAX, budget)?.settled().flatten()
        {
            // Every path has the same cells if presolve has taken every step, or if it is a fill.
            let is_only = cells.len() < 2 || simplest.maze.rules().visit == Cells::All;
            self.best = Some(simplest.path(cells, maze, t, budget)?);
            if !(is_only
                || counts_cells && (t.sole().is_some() || self.try_most_steps(TRIES[1], quota, budget)?))
            {
                return Ok((!(counts_cells && self.try_longest(quota, budget)?)).then_some(simplest));
            }
        }
        self.at_most = self.points(self.best.as_ref());
        Ok(None)
    }

    /// Looks for a path of the most steps that `t` allows, and returns whether it found one.
    fn try_most_steps(&mut self, work: u64, quota: Quota, budget: &mut Budget) -> Result<bool, Stop> {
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
        let work = (work * floor).min(budget.work.left_of(quota) / 2);
        Ok(most < floor && self.keep(search_within(self.maze, top, work, budget)?.settled().flatten()))
    }

    /// Where `t` sets no limit, returns whether the longest path has `t` steps.
    fn try_longest(&mut self, quota: Quota, budget: &mut Budget) -> Result<bool, Stop> {
        if self.t.most() < self.maze.floor.open.len() as u64 {
            return Ok(false);
        }
        let mut longest = LongestSearch::new(self.maze, self.wishes.seed());
        let result = longest.run(quota, budget);
        let cells = longest.at_most + usize::from(self.maze.rules().loop_start().is_none());
        self.at_most = self.at_most.min(cells as i64);
        let is_kept = self.keep(longest.path);
        result.map(|()| is_kept)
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
            [scoring.bar, known[0].score_at_most()?].map(|score| (score - self.first_score) as f64);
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
