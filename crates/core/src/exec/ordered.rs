//! Runs a tree of tasks in parallel and commits their outputs in depth-first order.
//!
//! The earliest waiting task always goes next, so little is wasted when the commit ends the run. The caller
//! works too, and helpers start only once the run has lasted long enough to pay for a thread.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use parking_lot::{Condvar, Mutex};

use super::crew::{Crew, lending_core};

pub trait Job: Sync {
    type Task: Send;
    type Output: Send;
    /// What a thread reuses from task to task.
    type Scratch: Default;

    /// Does one task. The outputs of its `subtasks` follow its own, in their order.
    fn work(
        &self,
        task: Self::Task,
        scratch: &mut Self::Scratch,
        subtasks: &mut Vec<Self::Task>,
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
    let slots = tasks.into_iter().rev().map(Slot::waiting).collect();
    let queue = Mutex::new(Queue { slots, commit, crew: Crew::new(), ended: false });
    let run = Run { job, queue, wake: Condvar::new() };
    thread::scope(|scope| run.take_part(scope, 0));
}

/// An unfinished task, with the finished outputs that come between it and the next unfinished one.
struct Slot<J: Job> {
    task: Option<J::Task>,
    /// The thread that took the task.
    worker: Option<usize>,
    followers: VecDeque<J::Output>,
    weight: f32,
}

impl<J: Job> Slot<J> {
    fn waiting(task: J::Task) -> Self {
        Slot { task: Some(task), worker: None, followers: VecDeque::new(), weight: 0.0 }
    }
}

struct Queue<J: Job, Commit> {
    /// The earliest is last. Empty once the run is over.
    slots: Vec<Slot<J>>,
    commit: Commit,
    crew: Crew,
    ended: bool,
}

impl<J: Job, Commit: FnMut(J::Output) -> bool> Queue<J, Commit> {
    fn next_waiting(&mut self) -> Option<&mut Slot<J>> {
        let mut weight_ahead = 0.0;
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
        worker: usize,
        output: J::Output,
        weight: f32,
        subtasks: &mut Vec<J::Task>,
    ) {
        let Some(at) = self.slots.iter().rposition(|slot| slot.worker == Some(worker)) else {
            return;
        };
        let Slot { followers, weight: followers_weight, .. } = self.slots.remove(at);
        let earlier = at + subtasks.len();
        self.slots.splice(at..at, subtasks.drain(..).rev().map(Slot::waiting));
        self.place(earlier, [output], weight);
        self.place(at, followers, followers_weight);
    }

    /// Puts outputs behind the slot `at`, or commits them when nothing unfinished comes before them.
    fn place(&mut self, at: usize, outputs: impl IntoIterator<Item = J::Output>, weight: f32) {
        if let Some(slot) = self.slots.get_mut(at) {
            slot.followers.extend(outputs);
            slot.weight += weight;
        } else if !self.ended && !outputs.into_iter().all(&mut self.commit) {
            self.end();
        }
    }

    fn end(&mut self) {
        self.ended = true;
        self.slots.clear();
    }
}

struct Run<'a, J: Job, Commit> {
    job: &'a J,
    queue: Mutex<Queue<J, Commit>>,
    wake: Condvar,
}

impl<J: Job, Commit: FnMut(J::Output) -> bool + Send> Run<'_, J, Commit> {
    fn take_part<'scope>(&'scope self, scope: &'scope thread::Scope<'scope, '_>, worker: usize) {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.work_off(scope, worker)));

        // After a panic the others must not wait for this thread's task.
        self.queue.lock().end();
        self.wake.notify_all();
        outcome.unwrap_or_else(|panic| resume_unwind(panic));
    }

    fn work_off<'scope>(&'scope self, scope: &'scope thread::Scope<'scope, '_>, worker: usize) {
        let (mut scratch, mut subtasks) = (J::Scratch::default(), Vec::new());
        let mut queue = self.queue.lock();
        while !queue.slots.is_empty() {
            let Some(task) = queue.next_waiting().and_then(|slot| {
                slot.worker = Some(worker);
                slot.task.take()
            }) else {
                lending_core(|| self.wake.wait(&mut queue));
                continue;
            };
            let needs_hands = queue.next_waiting().is_some() && !self.wake.notify_one();
            let backlog = queue.slots.len();
            let helper = needs_hands.then(|| queue.crew.hire(backlog)).flatten();
            drop(queue);

            if let Some(helper) = helper {
                helper.start(scope, move |number| self.take_part(scope, number));
            }
            let output = self.job.work(task, &mut scratch, &mut subtasks);
            let weight = self.job.weight(&output);
            queue = self.queue.lock();
            queue.finish(worker, output, weight, &mut subtasks);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Expands a string of digits into its four extensions, down to six digits.
    struct Digits {
        fails_at: &'static str,
    }

    impl Job for Digits {
        type Task = String;
        type Output = String;
        type Scratch = ();

        fn work(&self, task: String, _: &mut (), subtasks: &mut Vec<String>) -> String {
            assert_ne!(task, self.fails_at);
            if task.len() < 6 {
                subtasks.extend((0..4).map(|digit| format!("{task}{digit}")));
            }
            thread::yield_now();
            task
        }

        fn weight(&self, _: &String) -> f32 {
            0.1
        }
    }

    fn collect(fails_at: &'static str, limit: usize) -> Vec<String> {
        let mut outputs = Vec::new();
        run(&Digits { fails_at }, [String::new()], |output| {
            outputs.push(output);
            outputs.len() < limit
        });
        outputs
    }

    #[test]
    fn commits_depth_first_and_stops_when_told() {
        let all = collect("never", usize::MAX);
        assert_eq!(all.len(), (4usize.pow(7) - 1) / 3);
        assert!(all.is_sorted());
        assert_eq!(collect("never", 3000), all[..3000]);
    }

    #[test]
    #[should_panic]
    fn a_panic_on_any_thread_reaches_the_caller() {
        collect("2103", usize::MAX);
    }
}
