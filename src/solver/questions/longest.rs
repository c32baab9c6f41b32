//! The longest path: the longest route through each block.

use super::at_once::longest_at_once;
use super::decide::search_presolved;
use crate::base::budget::Progress;
use crate::base::{Budget, Stop};
use crate::engines::local_search::Growth;
use crate::maze::{Cell, Maze, Path, Steps};
use crate::presolve::Presolved;
use crate::problem::{FAR, Problem, shortest_route};
use crate::solver::instance::Instance;
use crate::solver::knowledge::Knowledge;
use crate::solver::question::{Aim, Goal, Job, Question};

/// What was known when the search for the longest path, or the best, had to stop.
#[derive(Debug)]
pub struct Unfinished<Bound = usize> {
    pub stop: Stop,
    /// `None` only if it stopped before it had found any path.
    pub best: Option<Path>,
    /// No path has more steps, or a higher score.
    pub at_most: Bound,
}

/// A path that is proved longest, or `None` if there is no path.
pub fn longest_path(maze: &Maze, budget: &mut Budget) -> Result<Option<Path>, Unfinished> {
    if let Some(longest) = longest_at_once(maze) {
        return Ok(longest);
    }
    let most = (maze.floor.open.len() + usize::from(maze.rules().loop_start().is_some())).saturating_sub(1);
    let early = |stop| Unfinished { stop, best: None, at_most: most };
    let Some(simplest) = Presolved::new(maze, Steps::ANY, budget).map_err(early)? else { return Ok(None) };
    let taken = simplest.steps_taken();
    // What has been found is checked and handed over whatever the time.
    let checked = |cells| simplest.path(cells, maze, Steps::ANY, &mut Budget::default());
    if let Some(t) = simplest.t.sole().map(|t| t + u64::from(taken)) {
        return search_presolved(&simplest, u64::MAX, budget)
            .and_then(|outcome| outcome.settled().flatten().map(checked).transpose())
            .map_err(|stop| Unfinished { at_most: most.min(t as usize), ..early(stop) });
    } else if let Some(longest) = longest_at_once(&simplest.maze) {
        return longest.map(|path| checked(path.into_cells())).transpose().map_err(early);
    }
    let (mut first, mut instance) = (None, None);
    let jobs: [&mut Work; 2] =
        [&mut |budget| grow_on_floor(&simplest.maze, &mut first, budget), &mut |budget| {
            Instance::new(&simplest.maze, Steps::ANY, budget).map(|posed| instance = posed)
        }];
    budget.work.foresee(16 * most as u64);
    if let Err(stop) = budget.side_by_side(jobs, 0, |job, budget| job(budget)) {
        let best = first.and_then(|cells| checked(cells).ok());
        let is_proved = stop == Stop::Timeout && best.as_ref().is_some_and(|best| best.steps() == most);
        return if is_proved { Ok(best) } else { Err(Unfinished { best, ..early(stop) }) };
    }
    let Some(mut instance) = instance else { return Ok(None) };
    let fixed = instance.chain.fixed_steps() + taken;
    let result = instance.answer(&mut Longest::new(fixed), budget);
    let longer = |cells: Option<Vec<Cell>>| first.into_iter().chain(cells).max_by_key(Vec::len);
    let best =
        best_cells(&instance).and_then(|cells| longer(cells).map(checked).transpose()).map_err(early)?;
    let at_most = at_most(fixed, &instance.known);
    match result {
        Ok(()) => Ok(best),
        Err(Stop::Timeout) if best.as_ref().map(Path::steps) == at_most => Ok(best),
        Err(stop) => Err(Unfinished { stop, best, at_most: at_most.unwrap_or(0) }),
    }
}

type Work<'a> = dyn FnMut(&mut Budget) -> Result<(), Stop> + Send + 'a;

/// A large plain maze takes a while to pose. Meanwhile detours make a long path to show, in case time runs out.
fn grow_on_floor(maze: &Maze, cells: &mut Option<Vec<Cell>>, budget: &mut Budget) -> Result<(), Stop> {
    const LARGE: usize = if cfg!(test) { 8 } else { 1 << 14 };
    let Some(maze) = maze.plain().filter(|maze| maze.floor.open.len() >= LARGE) else { return Ok(()) };
    let Some(shortest) = shortest_route(maze.floor, [maze.start, maze.door], FAR, budget)? else {
        return Ok(());
    };
    let mut growth = Growth::new(maze.floor, &shortest, None, budget)?;
    let grown = growth.up_to(FAR - 2, |_| false, |_| Ok(()), budget);
    let result = grown.as_ref().map(drop).map_err(|stop| *stop);
    *cells = grown.or_else(|_| growth.route(&mut Budget::default())).ok();
    result
}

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
    let result = instance.answer_within(&mut Longest::new(fixed), budget.work.quota(work), budget);
    budget.progress = shown;
    result
        .and(best_cells(&instance))
        .map(|cells| (cells, at_most(fixed, &instance.known).map(|steps| steps as u32)))
}

fn best_cells(instance: &Instance) -> Result<Option<Vec<Cell>>, Stop> {
    let routes = instance.known.iter().filter_map(Knowledge::longest);
    (routes.clone().count() == instance.known.len()).then(|| instance.chain.join(routes)).transpose()
}

/// `None` if some block has no route.
fn at_most(fixed: u32, known: &[Knowledge]) -> Option<usize> {
    known.iter().try_fold(fixed as usize, |sum, known| Some(sum + known.at_most()? as usize))
}

pub(super) struct Longest {
    fixed: u32,
    round: u32,
}

impl Longest {
    pub fn new(fixed: u32) -> Self {
        Self { fixed, round: 0 }
    }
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
