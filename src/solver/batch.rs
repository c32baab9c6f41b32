//! Many questions on several threads.
//!
//! Workers start on the first cases while the caller is still reading later ones, and then the caller joins
//! in. The threads last for one call, so a forked process inherits no pool.

use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use super::questions::solve;
use crate::base::bits::ones;
use crate::base::budget::{Limits, Memory, Progress, WATCH_INTERVAL};
use crate::base::tables::Growing;
use crate::base::threads::Threads;
use crate::base::{Budget, Stop, threads};
use crate::engines::bitboard::Board;
use crate::maze::{Maze, Steps};

/// The bits of one answer word, halved to keep the threads evenly loaded to the end.
const CHUNK: usize = 32;
/// About what a judge-size case costs.
const CASE_WORK: usize = 256;
const YIELDS: u32 = 500;

enum Chunk {
    Small(Vec<(Maze, Steps)>),
    Large(Arc<Maze>, Steps),
}

#[derive(Default)]
struct Queue {
    /// Each with the number of its first case.
    chunks: VecDeque<(usize, Chunk)>,
    closed: bool,
    sleepers: usize,
    working: usize,
    yeses: Vec<(usize, u64)>,
    failure: Option<Stop>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
    cancelled: AtomicBool,
    answered: AtomicUsize,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wake(&self, queue: &Queue) {
        if queue.sleepers > 0 {
            self.changed.notify_all();
        }
    }

    /// Most waits are shorter than a sleeping thread takes to wake, so the first few only yield.
    fn wait<'a>(&'a self, mut queue: MutexGuard<'a, Queue>, waits: &mut u32) -> MutexGuard<'a, Queue> {
        if *waits < YIELDS {
            *waits += 1;
            drop(queue);
            thread::yield_now();
            return self.lock();
        }
        queue.sleepers += 1;
        queue =
            self.changed.wait_timeout(queue, WATCH_INTERVAL / 4).unwrap_or_else(PoisonError::into_inner).0;
        queue.sleepers -= 1;
        queue
    }

    /// Answers chunks until there will be no more.
    fn work(&self, total: usize, budget: &mut Budget) {
        let (mut queue, mut waits) = (self.lock(), 0);
        while queue.failure.is_none() {
            let Some((first, chunk)) = queue.chunks.pop_front() else {
                if queue.closed {
                    break;
                }
                queue = self.wait(queue, &mut waits);
                continue;
            };
            queue.working += 1;
            drop(queue);
            budget.progress = Progress::of(self.answered.load(Ordering::Relaxed), total);
            let answers = self.answer(chunk, budget);
            queue = self.lock();
            queue.working -= 1;
            if let Err(stop) = answers.and_then(|yeses| queue.yeses.try_push((first, yeses))) {
                self.fail(&mut queue, stop);
            }
        }
        self.wake(&queue);
    }

    fn answer(&self, chunk: Chunk, budget: &mut Budget) -> Result<u64, Stop> {
        let (mut yeses, mut count) = (0, 0);
        let mut ask = |maze: &Maze, t| {
            budget.spend(CASE_WORK)?;
            yeses |= u64::from(solve(maze, t, budget)?) << count;
            count += 1;
            Ok::<_, Stop>(())
        };
        match chunk {
            Chunk::Small(cases) => cases.iter().try_for_each(|(maze, t)| ask(maze, *t))?,
            Chunk::Large(maze, t) => ask(&maze, t)?,
        }
        self.answered.fetch_add(count, Ordering::Relaxed);
        Ok(yeses)
    }

    fn fail(&self, queue: &mut Queue, stop: Stop) {
        queue.failure.get_or_insert(stop);
        self.cancelled.store(true, Ordering::Relaxed);
        self.wake(queue);
    }
}

pub struct Batch<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    shared: &'env Shared,
    limits: Limits,
    threads_left: usize,
    small: Vec<(Maze, Steps)>,
    submitted: usize,
}

/// Lends `run` a batch for at most so many cases. Its threads share the memory limit, and start no others.
pub fn with_batch<T>(cases: usize, mut limits: Limits, run: impl FnOnce(&mut Batch) -> T) -> T {
    let shared = Shared::default();
    // Idle threads would take shares of the memory limit.
    let threads = limits.threads.count().min(cases).max(1);
    let limits = Limits {
        memory: limits.memory / threads,
        threads: if cases == 1 { limits.threads } else { Threads::ONE },
        ..limits
    };
    thread::scope(|scope| {
        run(&mut Batch {
            scope,
            shared: &shared,
            limits,
            threads_left: threads - 1,
            small: vec![],
            submitted: 0,
        })
    })
}

impl Batch<'_, '_> {
    /// `share` is called only for a large maze, which is not worth copying.
    pub fn push<M: Deref<Target = Maze>>(
        &mut self,
        maze: M,
        share: impl FnOnce(M) -> Arc<Maze>,
        t: Steps,
    ) -> Result<(), Stop> {
        if maze.plain().and_then(Board::new).is_none() {
            self.submit_small()?;
            return self.submit(Chunk::Large(share(maze), t), 1);
        }
        self.small.try_reserve_exact(CHUNK - self.small.len())?;
        self.small.push((maze.try_clone()?, t));
        if self.small.len() == CHUNK { self.submit_small() } else { Ok(()) }
    }

    fn submit_small(&mut self) -> Result<(), Stop> {
        let (count, cases) = (self.small.len(), std::mem::take(&mut self.small));
        if count == 0 { Ok(()) } else { self.submit(Chunk::Small(cases), count) }
    }

    fn submit(&mut self, chunk: Chunk, count: usize) -> Result<(), Stop> {
        let (shared, limits) = (self.shared, self.limits);
        let mut queue = shared.lock();
        queue.chunks.try_reserve(1)?;
        queue.chunks.push_back((self.submitted, chunk));
        shared.wake(&queue);
        drop(queue);
        self.submitted += count;
        if self.threads_left > 0 {
            self.threads_left -= 1;
            let worker = move || shared.work(0, &mut Budget::supervised(limits, &shared.cancelled));
            // If the system refuses a thread, the others do its share.
            let _ = threads::builder().map(|builder| builder.spawn_scoped(self.scope, worker));
        }
        Ok(())
    }

    /// The answers, in order.
    pub fn finish(&mut self, budget: &mut Budget) -> Result<Vec<bool>, Stop> {
        self.threads_left = 0;
        self.submit_small()?;
        let mut queue = self.shared.lock();
        queue.closed = true;
        self.shared.wake(&queue);
        drop(queue);
        budget.threads = self.limits.threads;
        budget.within(Memory::new(self.limits.memory), |budget| self.shared.work(self.submitted, budget));

        let (mut queue, mut waits) = (self.shared.lock(), 0);
        while queue.working > 0 && queue.failure.is_none() {
            drop(self.shared.wait(queue, &mut waits));
            budget.progress = Progress::of(self.shared.answered.load(Ordering::Relaxed), self.submitted);
            budget.check()?;
            queue = self.shared.lock();
        }
        if let Some(stop) = queue.failure {
            return Err(stop);
        }
        budget.progress = Progress::of(self.submitted, self.submitted);
        let mut answers = budget.filled(self.submitted, false)?;
        for &(first, yeses) in &queue.yeses {
            ones(yeses).for_each(|offset| answers[first + offset] = true);
        }
        Ok(answers)
    }
}

impl Drop for Batch<'_, '_> {
    /// Sends the workers home, for when the caller leaves early.
    fn drop(&mut self) {
        self.shared.fail(&mut self.shared.lock(), Stop::Interrupted);
    }
}
