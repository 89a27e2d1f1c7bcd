//! Runs a tree of tasks in parallel and commits their outputs in depth-first order.
//!
//! The earliest waiting task always goes next, so little is wasted when the commit ends the run. The caller
//! works too, and helpers join only once the run has lasted long enough to pay for them. One thread at a time
//! commits, outside the queue's lock, so a slow commit holds up no other.

use std::collections::VecDeque;
use std::mem::take;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, ThreadId};

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::helpers::{Helpers, sleeping, spin_until, with_helpers};

/// Waits until all that comes before the task in hand is committed, then commits the first part of its
/// output. False if the run has ended.
pub type Turn<'a, Output> = &'a dyn Fn(Output) -> bool;

pub trait Job: Sync {
    type Task: Send;
    type Output: Send;
    /// What a thread reuses from task to task.
    type Scratch;

    fn scratch(&self) -> Self::Scratch;

    /// Does one task. The outputs of its `subtasks` follow its own, in their order.
    fn work(
        &self,
        task: Self::Task,
        scratch: &mut Self::Scratch,
        subtasks: &mut Vec<Self::Task>,
        turn: Turn<Self::Output>,
    ) -> Self::Output;

    /// How much of what may wait for its turn this output takes up. Work pauses at a total of 1.
    fn weight(&self, _output: &Self::Output) -> f32 {
        0.0
    }
}

/// Runs until the tasks are done or `commit` returns false.
pub fn run<J: Job>(
    job: &J,
    tasks: impl IntoIterator<Item = J::Task, IntoIter: DoubleEndedIterator>,
    commit: impl FnMut(J::Output) -> bool + Send,
) {
    let slots = tasks.into_iter().rev().map(Some).map(Slot::new).collect();
    let queue =
        Mutex::new(Queue { slots, due: Slot::new(None), commit: Some(commit), ended: false });
    let run = Run {
        job,
        queue,
        changes: 0.into(),
        has_task: Condvar::new(),
        has_moved_on: Condvar::new(),
    };
    with_helpers(&|helpers| run.take_part(helpers));
}

/// Maps `tasks` in parallel, each thread with a scratch value of its own, and commits in their order.
pub fn map<Task: Send, Scratch: Default, Output: Send>(
    tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>,
    work: impl Fn(Task, &mut Scratch) -> Output + Sync,
    commit: impl FnMut(Output) -> bool + Send,
) {
    struct Map<'a, Task, Scratch, Output>(&'a (dyn Fn(Task, &mut Scratch) -> Output + Sync));

    impl<Task: Send, Scratch: Default, Output: Send> Job for Map<'_, Task, Scratch, Output> {
        type Task = Task;
        type Output = Output;
        type Scratch = Scratch;

        fn scratch(&self) -> Scratch {
            Scratch::default()
        }

        fn work(
            &self,
            task: Task,
            own: &mut Scratch,
            _: &mut Vec<Task>,
            _: Turn<Output>,
        ) -> Output {
            self.0(task, own)
        }
    }
    run(&Map(&work), tasks, commit);
}

/// An unfinished task, with the finished outputs that come between it and the next unfinished one.
struct Slot<J: Job> {
    task: Option<J::Task>,
    /// The thread that took the task.
    worker: Option<ThreadId>,
    followers: VecDeque<J::Output>,
    weight: f32,
}

impl<J: Job> Slot<J> {
    fn new(task: Option<J::Task>) -> Self {
        Slot { task, worker: None, followers: VecDeque::new(), weight: 0.0 }
    }
}

struct Queue<J: Job, Commit> {
    /// The earliest is last. Empty once no task is left.
    slots: Vec<Slot<J>>,
    /// Its followers come before every unfinished task, and wait only for `commit`.
    due: Slot<J>,
    /// None while a thread is using it.
    commit: Option<Commit>,
    ended: bool,
}

impl<J: Job, Commit: FnMut(J::Output) -> bool> Queue<J, Commit> {
    fn next_waiting(&mut self) -> Option<&mut Slot<J>> {
        let mut weight_ahead = self.due.weight;
        for slot in self.slots.iter_mut().rev() {
            if slot.task.is_some() {
                return (weight_ahead < 1.0).then_some(slot);
            }
            weight_ahead += slot.weight;
        }
        None
    }

    fn finish(
        &mut self,
        worker: ThreadId,
        output: J::Output,
        weight: f32,
        subtasks: &mut Vec<J::Task>,
    ) {
        let Some(at) = self.slots.iter().rposition(|slot| slot.worker == Some(worker)) else {
            return;
        };
        let Slot { followers, weight: followers_weight, .. } = self.slots.remove(at);
        let earlier = at + subtasks.len();
        self.slots.splice(at..at, subtasks.drain(..).rev().map(Some).map(Slot::new));
        self.place(earlier, [output], weight);
        self.place(at, followers, followers_weight);
    }

    /// Puts outputs behind the slot `at`, or among those that are due when nothing unfinished comes before them.
    fn place(&mut self, at: usize, outputs: impl IntoIterator<Item = J::Output>, weight: f32) {
        let slot = self.slots.get_mut(at).unwrap_or(&mut self.due);
        slot.followers.extend(outputs);
        slot.weight += weight;
    }

    fn end(&mut self) {
        self.ended = true;
        self.slots.clear();
    }
}

struct Run<'a, J: Job, Commit> {
    job: &'a J,
    queue: Mutex<Queue<J, Commit>>,
    /// Counts the changes to the queue, under its lock, for threads that wait without it.
    changes: AtomicUsize,
    has_task: Condvar,
    has_moved_on: Condvar,
}

impl<J: Job, Commit: FnMut(J::Output) -> bool + Send> Run<'_, J, Commit> {
    fn take_part(&self, helpers: &Arc<Helpers>) {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.work_off(helpers)));

        // After a panic the others must not wait for this thread's task.
        let mut queue = self.queue.lock();
        if outcome.is_err() {
            queue.end();
        }
        self.changes.fetch_add(1, Relaxed);
        drop(queue);
        self.has_task.notify_all();
        self.has_moved_on.notify_all();
        outcome.unwrap_or_else(|panic| resume_unwind(panic));
    }

    fn work_off(&self, helpers: &Arc<Helpers>) {
        let (mut scratch, mut subtasks) = (self.job.scratch(), Vec::new());
        let worker = thread::current().id();
        let turn = |output| self.commit_in_turn(worker, output);
        let mut queue = self.queue.lock();
        while !queue.slots.is_empty() {
            let Some(task) = queue.next_waiting().and_then(|slot| {
                slot.worker = Some(worker);
                slot.task.take()
            }) else {
                let seen = self.changes.load(Relaxed);
                let has_changed = || self.changes.load(Relaxed) != seen;
                MutexGuard::unlocked(&mut queue, || spin_until(has_changed));
                if !has_changed() {
                    sleeping(|| self.has_task.wait(&mut queue));
                }
                continue;
            };
            let needs_hands = queue.next_waiting().is_some() && !self.has_task.notify_one();
            let backlog = queue.slots.len();
            drop(queue);

            if needs_hands {
                helpers.hire(backlog);
            }
            let output = self.job.work(task, &mut scratch, &mut subtasks, &turn);
            let weight = self.job.weight(&output);
            queue = self.queue.lock();
            queue.finish(worker, output, weight, &mut subtasks);
            self.commit_due(&mut queue);
        }
    }

    /// Leaves it to the thread that is committing already, if there is one.
    fn commit_due(&self, queue: &mut MutexGuard<Queue<J, Commit>>) {
        if let Some(mut commit) = queue.commit.take() {
            while !queue.ended && !queue.due.followers.is_empty() {
                let (outputs, weight) = (take(&mut queue.due.followers), queue.due.weight);
                let goes_on = MutexGuard::unlocked(queue, || outputs.into_iter().all(&mut commit));
                queue.due.weight -= weight;
                if !goes_on {
                    queue.end();
                }
            }
            // What rounding has left over must not add up.
            (queue.due.weight, queue.commit) = (0.0, Some(commit));
        }
        self.changes.fetch_add(1, Relaxed);
        self.has_moved_on.notify_all();
    }

    /// This cannot deadlock: whoever finishes the earliest task takes the next earliest, if that is waiting.
    fn commit_in_turn(&self, worker: ThreadId, output: J::Output) -> bool {
        let mut queue = self.queue.lock();
        let is_behind = |slot: &Slot<J>| slot.worker != Some(worker);
        while queue
            .slots
            .last()
            .is_some_and(|earliest| is_behind(earliest) || queue.commit.is_none())
        {
            sleeping(|| self.has_moved_on.wait(&mut queue));
        }
        queue.place(usize::MAX, [output], 0.0);
        self.commit_due(&mut queue);
        !queue.ended
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::base::stamp::fingerprint;

    /// Expands a string of digits into its extensions. Some tasks commit their first half in their turn.
    struct Digits {
        widths: Vec<u64>,
        weight: f32,
        fails_at: Option<String>,
    }

    impl Digits {
        fn below(&self, task: &str) -> impl Iterator<Item = String> {
            let width = self.widths.get(task.len()).map_or(0, |most| 1 + fingerprint(task) % most);
            (0..width).map(move |digit| format!("{task}{digit}"))
        }

        fn in_order(&self, task: &str) -> Vec<String> {
            let below = self.below(task).flat_map(|subtask| self.in_order(&subtask));
            [task.into(), format!("{task}.")].into_iter().chain(below).collect()
        }

        fn collect(&self, limit: usize) -> Vec<String> {
            let mut outputs = Vec::new();
            run(self, [String::new()], |output| {
                outputs.extend(output);
                outputs.len() < limit
            });
            outputs.into_iter().take(limit).collect()
        }
    }

    impl Job for Digits {
        type Task = String;
        type Output = Vec<String>;
        type Scratch = ();

        fn scratch(&self) {}

        fn work(
            &self,
            task: String,
            _: &mut (),
            subtasks: &mut Vec<String>,
            turn: Turn<Vec<String>>,
        ) -> Vec<String> {
            assert_ne!(Some(&task), self.fails_at.as_ref(), "on purpose");
            subtasks.extend(self.below(&task));
            let mut output = vec![task.clone()];
            if task.ends_with('1') {
                turn(std::mem::take(&mut output));
            }
            output.push(task + ".");
            output
        }

        fn weight(&self, _: &Vec<String>) -> f32 {
            self.weight
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn commits_depth_first_and_stops_when_told(
            widths in prop::collection::vec(2..10u64, 3..6),
            weight in 0.0..1.5f32,
            limit in 1..4000usize,
        ) {
            let job = Digits { widths, weight, fails_at: None };
            let all = job.in_order("");
            prop_assert_eq!(&job.collect(usize::MAX), &all);
            prop_assert_eq!(job.collect(limit), &all[..limit.min(all.len())]);
        }
    }

    #[test]
    #[should_panic(expected = "on purpose")]
    fn a_panic_on_any_thread_reaches_the_caller() {
        let job = Digits { widths: vec![9; 6], weight: 0.1, fails_at: None };
        let fails_at = job.in_order("").into_iter().rfind(|task| !task.ends_with('.'));
        Digits { fails_at, ..job }.collect(usize::MAX);
    }
}
