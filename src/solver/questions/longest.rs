//! The longest path: the longest route through each block.

use super::at_once::{grow_on_floor, longest_at_once};
use super::decide::{find_path, search_presolved};
use super::incumbent::{Incumbent, Unfinished, Wishes};
use super::varied::vary;
use crate::base::budget::{Progress, Quota};
use crate::base::{Budget, Stop};
use crate::maze::{Cell, Maze, Path, Score, Steps};
use crate::presolve::Presolved;
use crate::problem::{FAR, Problem};
use crate::solver::instance::Instance;
use crate::solver::knowledge::Knowledge;
use crate::solver::question::{Aim, Goal, Job, Question};

/// The longest path. Unless an effort ran out first, it is proved.
pub fn longest_path(maze: &Maze, wishes: Wishes, budget: &mut Budget) -> Result<Incumbent, Unfinished> {
    let mut search = LongestSearch::new(maze, wishes.seed());
    let mut result = wishes.search(0.75, budget, |quota, budget| search.run(quota, budget));
    if let (Some(style), Some(path), Ok(()) | Err(Stop::Timeout)) = (wishes.style, &mut search.path, result) {
        result = vary(maze, path, style, [0, wishes.work() / 8], budget).and(result);
    }
    Incumbent { path: search.path, at_most: Score::Integer(search.at_most as i64) }.after(result)
}

pub(super) struct LongestSearch<'a> {
    maze: &'a Maze,
    seed: u64,
    pub path: Option<Path>,
    pub at_most: usize,
}

impl<'a> LongestSearch<'a> {
    pub fn new(maze: &'a Maze, seed: u64) -> Self {
        let cells = maze.floor.open.len() + usize::from(maze.rules().loop_start().is_some());
        Self { maze, seed, path: None, at_most: cells.saturating_sub(1) }
    }

    /// The quota never makes a NO: with no path by then, it goes on until it has any.
    pub fn run(&mut self, quota: Quota, budget: &mut Budget) -> Result<(), Stop> {
        let result = self.search(quota, budget);
        if result.is_ok() && self.path.is_none() && self.at_most > 0 {
            self.path = find_path(self.maze, Steps::ANY, budget)?;
        }
        let is_proved = self.path.as_ref().map(Path::steps) == Some(self.at_most);
        if is_proved && result == Err(Stop::Timeout) { Ok(()) } else { result }
    }

    fn search(&mut self, quota: Quota, budget: &mut Budget) -> Result<(), Stop> {
        if let Some(longest) = longest_at_once(self.maze) {
            (self.at_most, self.path) = (longest.as_ref().map_or(0, Path::steps), longest);
            return Ok(());
        }
        let Some(simplest) = Presolved::new(self.maze, Steps::ANY, budget)? else {
            self.at_most = 0;
            return Ok(());
        };
        let mut cells = None;
        let result = self.search_simplest(&simplest, &mut cells, quota, budget);
        // What has been found is checked and handed over whatever the time.
        let checked = |cells| simplest.path(cells, self.maze, Steps::ANY, &mut Budget::default());
        self.path = cells.map(checked).transpose()?;
        result
    }

    fn search_simplest(
        &mut self,
        simplest: &Presolved,
        cells: &mut Option<Vec<Cell>>,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (maze, taken, mut instance) = (&simplest.maze, simplest.steps_taken(), None);
        if let Some(t) = simplest.t.sole() {
            self.at_most = self.at_most.min(t as usize + taken as usize);
            *cells = search_presolved(simplest, u64::MAX, budget)?.settled().flatten();
        } else if let Some(longest) = longest_at_once(maze) {
            *cells = longest.map(Path::into_cells);
        } else {
            // A large maze takes a while to pose. Meanwhile detours make a long path, to start from or to show.
            let jobs: [&mut Work; 2] =
                [&mut |budget| grow_on_floor(maze, FAR - 2, cells, budget), &mut |budget| {
                    Instance::new(maze, Steps::ANY, budget).map(|posed| instance = posed)
                }];
            budget.work.foresee(16 * self.at_most as u64);
            budget.side_by_side(jobs, 0, |job, budget| job(budget))?;
        }
        let Some(mut instance) = instance else {
            self.at_most = cells.as_ref().map_or(0, |cells| cells.len() - 1 + taken as usize);
            return Ok(());
        };
        cells.as_ref().map_or(Ok(()), |cells| instance.offer_path(cells, budget))?;
        instance.schedule.seed = self.seed;
        let fixed = instance.chain.fixed_steps() + taken;
        let result = instance.answer_within(&mut Longest { fixed, round: 0 }, quota, budget);
        (*cells, self.at_most) = (longest_cells(&instance)?, at_most(fixed, &instance.known).unwrap_or(0));
        result.map(drop)
    }
}

type Work<'a> = dyn FnMut(&mut Budget) -> Result<(), Stop> + Send + 'a;

/// The cells of the longest route of a problem that about `work` finds, and the most steps that any has.
pub(in crate::solver) fn longest_route(
    problem: &Problem,
    work: u64,
    budget: &mut Budget,
) -> Result<(Option<Vec<Cell>>, Option<u32>), Stop> {
    let Some(mut instance) = Instance::of_problem(problem, u64::MAX, budget)? else {
        return Ok((None, None));
    };
    let (fixed, shown) = (instance.chain.fixed_steps(), budget.progress);
    let result = instance.answer_within(&mut Longest { fixed, round: 0 }, budget.work.quota(work), budget);
    budget.progress = shown;
    result
        .and(longest_cells(&instance))
        .map(|cells| (cells, at_most(fixed, &instance.known).map(|steps| steps as u32)))
}

fn longest_cells(instance: &Instance) -> Result<Option<Vec<Cell>>, Stop> {
    let routes = instance.known.iter().filter_map(Knowledge::longest);
    (routes.clone().count() == instance.known.len()).then(|| instance.chain.join(routes)).transpose()
}

/// `None` if some block has no route.
fn at_most(fixed: u32, known: &[Knowledge]) -> Option<usize> {
    known.iter().try_fold(fixed as usize, |sum, known| Some(sum + known.at_most()? as usize))
}

struct Longest {
    fixed: u32,
    round: u32,
}

impl Question for Longest {
    const JOBS: &[Job] = &[Job::Decide];

    fn is_answered(&mut self, known: &[Knowledge], round: u32, budget: &mut Budget) -> Result<bool, Stop> {
        self.round = round;
        budget.spend(4 * known.len())?;
        let Some(at_most) = at_most(self.fixed, known) else { return Ok(true) };
        let best = (self.fixed + known.iter().map(Knowledge::longest_steps).sum::<u32>()) as usize;
        budget.progress = Progress::of(best, at_most);
        Ok(best == at_most)
    }

    fn aim(&self, _: usize, known: &Knowledge, _: Job) -> Option<Aim> {
        let longest = Aim::at_longest(Goal::Longest, known)?;
        // A short route is often far easier to find, and gives the methods something to lengthen.
        let lowest = known.undecided().first().filter(|_| known.found().is_empty() && self.round % 2 == 1);
        Some(lowest.map_or(longest.clone(), |lowest| Aim::new(Goal::One, lowest, lowest..=longest.target)))
    }
}
