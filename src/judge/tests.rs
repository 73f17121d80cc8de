//! Tests the stress test, using Rust functions as fake solutions.

use std::io::Write;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use super::*;
use crate::lock::{self, Lock, Rules};
use crate::puzzle::PuzzleKind;
use crate::text::joined;

type Behaviour = Box<dyn Fn(&str) -> Run + Send + Sync>;

pub struct Fake {
    behaviour: Behaviour,
    is_parallel: bool,
}

impl Runner for Fake {
    fn run(&self, input: &str, _: RunLimits, cancelled: CancelCheck) -> Result<Run, NoVerdict> {
        if cancelled() { Err(NoVerdict::Interrupted) } else { Ok((self.behaviour)(input)) }
    }

    fn can_run_side_by_side(&self) -> bool {
        self.is_parallel
    }
}

pub fn printing(output: impl ToString) -> Run {
    Run { stdout: output.to_string(), ..Run::default() }
}

/// Runs a command and waits for it to exit. The child is protected, because otherwise a judge in
/// another test could kill it as an orphan.
pub fn finish(command: &mut Command) -> std::io::Result<ExitStatus> {
    let _spared = ExemptFromOrphanCleanup::new(command);
    command.status()
}

/// Returns whether `program` is installed. If it is not, this prints that a test is being skipped.
pub fn has(program: &str) -> bool {
    let has = finish(Command::new(program).arg("--version").stdout(Stdio::null())).is_ok();
    if !has {
        // Write directly to stderr, because the test harness hides what a passing test prints with
        // `eprintln!`.
        let _ = writeln!(std::io::stderr(), "skipped: a test that needs {program}");
    }
    has
}

pub fn timing_out() -> Run {
    Run { ending: RunEnding::TimedOut, time: Duration::MAX, ..printing("") }
}

impl Fake {
    pub fn of_locks(behaviour: impl Fn(&Lock) -> Run + Send + Sync + 'static) -> Self {
        let read = |input: &str| lock::parse(input, Rules::default()).unwrap().remove(0);
        Self { behaviour: Box::new(move |input| behaviour(&read(input))), is_parallel: false }
    }

    pub fn of_chains(lengths: fn(&crate::chain::Chain) -> Vec<u32>) -> Self {
        let answer = move |input: &str| joined(lengths(&crate::chain::parse(input).unwrap()), " ");
        Self { behaviour: Box::new(move |input| printing(answer(input))), is_parallel: false }
    }
}

fn stress(
    kind: PuzzleKind,
    program: &Fake,
    cancelled: CancelCheck,
    progress: &dyn Fn(&StressReport),
) -> Result<StressReport, NoVerdict> {
    let problem = &Problem::new(kind, None, Rules::default(), LimitFlags::default()).unwrap();
    StressTest { problem, program, runs: None, seed: 1, earlier: &[], cancelled, progress }.run()
}

fn failure(kind: PuzzleKind, program: &Fake) -> Counterexample {
    stress(kind, program, &|| false, &|_| ()).unwrap().failure.unwrap()
}

fn under(span: u8, clicks: u8, lock: &Lock) -> usize {
    let rules = Rules::new(span, clicks, 10).unwrap();
    lock::fewest_moves(&Lock::new(rules, lock.current().to_vec(), lock.target().to_vec()).unwrap())
}

fn differences(lock: &Lock) -> impl Iterator<Item = i32> {
    lock.current().iter().zip(lock.target()).map(|(&from, &to)| i32::from(to) - i32::from(from))
}

/// Returns the fewest moves if no disc may wrap around between 9 and 0, by trying every plan.
fn without_wrapping(needs: &[i32]) -> usize {
    let cost = |turn: i32| turn.unsigned_abs().div_ceil(3) as usize;
    let Some((&first, rest)) = needs.split_first() else { return 0 };
    let reach = |discs| if rest.len() >= discs { -9..=9 } else { 0..=0 };
    let choices = reach(1).flat_map(|pair| reach(2).map(move |triple| (pair, triple)));
    let total = |(pair, triple)| {
        let turned = [pair + triple, triple].into_iter().chain(std::iter::repeat(0));
        let left: Vec<_> = rest.iter().zip(turned).map(|(need, turn)| need - turn).collect();
        cost(first - pair - triple) + cost(pair) + cost(triple) + without_wrapping(&left)
    };
    choices.map(total).min().unwrap()
}

#[test]
fn each_misreading_is_named_and_a_mere_slip_is_not() {
    type Count = fn(&Lock) -> usize;
    let programs: [(Count, Option<&str>); 8] = [
        (|lock| lock::greedy::plan(lock).len(), Some("is greedy")),
        (|lock| under(3, 1, lock), Some("it counts clicks, not moves.")),
        (|lock| under(1, 3, lock), Some("it turns one disc at a time.")),
        (|lock| under(1, 1, lock), Some("one disc at a time, and counts clicks")),
        (
            |lock| without_wrapping(&differences(lock).collect::<Vec<_>>()),
            Some("it never wraps around between 9 and 0."),
        ),
        (
            |lock| differences(lock).map(|need| (need.rem_euclid(10) as usize).div_ceil(3)).sum(),
            Some("one disc at a time, and only turns discs in one direction"),
        ),
        (|lock| under(2, 3, lock), None),
        (|lock| lock::fewest_moves(lock) + usize::from(lock.need(0) == 5), None),
    ];
    for (moves, words) in programs {
        let reasons =
            failure(PuzzleKind::Lock, &Fake::of_locks(move |lock| printing(moves(lock)))).reasons;
        let likely_misreading =
            reasons.into_iter().find(|reason| reason.starts_with("Most likely"));
        assert_eq!(
            likely_misreading.is_some(),
            words.is_some(),
            "{words:?}: {likely_misreading:?}"
        );
        assert!(
            likely_misreading.as_deref().unwrap_or("").contains(words.unwrap_or("")),
            "{likely_misreading:?}"
        );
    }
    let echo = failure(PuzzleKind::Chain, &Fake::of_chains(|chain| chain.lengths().to_vec()));
    assert!(echo.reasons.last().unwrap().contains("prints the input's own lengths"));
    let all_left = Fake::of_chains(|chain| {
        let turns = vec![crate::chain::Turn::Left; chain.edges() - 1];
        let spiral = crate::chain::Chain::new(chain.lengths().to_vec(), turns).unwrap();
        crate::chain::outward(&spiral).lengths().to_vec()
    });
    assert!(
        failure(PuzzleKind::Chain, &all_left)
            .reasons
            .last()
            .unwrap()
            .contains("every turn the same way")
    );
}

/// The greedy program first fails on the sample, and no edit of the sample leads to a failure with
/// two discs.
#[test]
fn a_smaller_failure_that_shrinking_missed_is_the_one_shown() {
    let greedy = Fake::of_locks(|lock| printing(lock::greedy::plan(lock).len()));
    let found = failure(PuzzleKind::Lock, &greedy);
    assert_eq!((found.original.size(), found.trial.case.size()), (3, 2));
    assert_eq!(found.shrinking, ShrinkStatus::Finished);
}

#[test]
fn running_side_by_side_finds_the_same_failure() {
    // This program is wrong on many inputs, so a later failing input could finish first.
    let wrong = |lock: &Lock| printing(under(2, 3, lock) + usize::from(lock.need(0) == 7));
    let [one, many] = [false, true].map(|is_parallel| {
        failure(PuzzleKind::Lock, &Fake { is_parallel, ..Fake::of_locks(wrong) })
    });
    assert_eq!((one.run, one.original, one.trial.case), (many.run, many.original, many.trial.case));
}

#[test]
fn a_batch_reports_its_earliest_failure_even_if_a_later_one_ends_first() {
    let problem =
        Problem::new(PuzzleKind::Lock, None, Rules::default(), LimitFlags::default()).unwrap();
    let input = |text| inputs::Input {
        stage: inputs::InputStage::Sample,
        case: TestCase::Locks(lock::parse(text, problem.rules).unwrap()),
    };
    let (later_has_run, wait) = std::sync::mpsc::channel();
    let wait = Mutex::new(wait);
    let program = Fake::of_locks(move |lock| {
        match lock.need(0) {
            1 => wait.lock().unwrap().recv().unwrap(),
            2 => later_has_run.send(()).unwrap(),
            _ => {}
        }
        printing(0)
    });
    let inputs = ["0 0", "0 1", "0 2"].map(input);
    let mut passed = 0;
    let found = batch::until_failure(&program, &problem, &inputs, 2, &|| false, |_, _| {
        passed += 1;
        true
    });
    assert_eq!((found.unwrap().unwrap().0, passed), (1, 1));
}

#[test]
fn a_slow_program_is_told_its_size_and_times_out_only_once() {
    static TIMEOUTS: AtomicUsize = AtomicUsize::new(0);
    let slow = failure(
        PuzzleKind::Lock,
        &Fake::of_locks(|lock| {
            if lock.discs() < 7 {
                return printing(lock::fewest_moves(lock));
            }
            TIMEOUTS.fetch_add(1, Ordering::Relaxed);
            timing_out()
        }),
    );
    assert_eq!(slow.too_slow().unwrap(), "right so far, but too slow from 7 discs");
    assert_eq!(slow.times.unwrap().table(&slow.trial, Duration::from_secs(2)).lines().count(), 7);
    assert_eq!(TIMEOUTS.load(Ordering::Relaxed), 1);
}

#[test]
fn a_hang_on_one_small_input_is_not_called_slowness() {
    let hangs = |lock: &Lock| {
        if lock.need(0) == 5 { timing_out() } else { printing(lock::fewest_moves(lock)) }
    };
    let hang = failure(PuzzleKind::Lock, &Fake::of_locks(hangs));
    assert!(hang.trial.has_timed_out() && hang.too_slow().is_none());
}

#[test]
fn only_a_failure_of_the_least_size_is_called_the_smallest() {
    let one_disc = failure(PuzzleKind::Lock, &Fake::of_locks(|lock| printing(under(3, 1, lock))));
    let two_discs = failure(PuzzleKind::Lock, &Fake::of_locks(|lock| printing(under(1, 3, lock))));
    let problem =
        Problem::new(PuzzleKind::Lock, None, Rules::default(), LimitFlags::default()).unwrap();
    let [one, two] = [one_disc, two_discs].map(|found| found.trial.case);
    assert_eq!((one.size(), problem.is_least(&one)), (1, true));
    assert_eq!((two.size(), problem.is_least(&two)), (2, false));
}

#[test]
fn a_failure_is_announced_before_it_is_shrunk_and_survives_an_interrupt() {
    let program =
        Fake::of_locks(|lock| printing(lock::fewest_moves(lock) + usize::from(lock.discs() > 40)));
    let interrupted = AtomicBool::new(false);
    let sizes = Mutex::new(Vec::new());
    let progress = |report: &StressReport| {
        let mut sizes = sizes.lock().unwrap();
        sizes.extend(report.failure.as_ref().map(|failure| failure.trial.case.size()));
        interrupted.store(sizes.len() >= 2, Ordering::Relaxed);
    };
    let report =
        stress(PuzzleKind::Lock, &program, &|| interrupted.load(Ordering::Relaxed), &progress);
    let failure = report.unwrap().failure.unwrap();
    let sizes = sizes.into_inner().unwrap();
    assert_eq!((sizes[0], failure.shrinking), (failure.original.size(), ShrinkStatus::Interrupted));
    assert!(failure.trial.case.size() < sizes[0]);
}

#[test]
fn a_failure_that_needs_its_size_is_shrunk_in_few_runs() {
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    let cramped = failure(
        PuzzleKind::Lock,
        &Fake::of_locks(|lock| {
            RUNS.fetch_add(1, Ordering::Relaxed);
            printing(lock::fewest_moves(lock) + usize::from(lock.discs() > 70))
        }),
    );
    assert_eq!(cramped.trial.case.size(), 71);
    assert!(cramped.reasons[0].starts_with("It was right on 70 discs"));
    assert!(RUNS.load(Ordering::Relaxed) - cramped.run < 80, "{RUNS:?}");
}

#[test]
fn only_boj_gives_a_language_more_time_and_only_unless_a_timeout_is_given() {
    let seconds = |judge: Option<&str>, file: &str, time| {
        let limits = LimitFlags { time, ..LimitFlags::default() };
        let problem = Problem::new(
            PuzzleKind::Lock,
            judge.and_then(OnlineJudge::named),
            Rules::default(),
            limits,
        );
        let solution = Solution::File { path: file.into(), flags: Vec::new() };
        let RunLimits { time, clock, .. } = problem.unwrap().for_solution(&solution).allowance;
        (time.as_secs(), clock)
    };
    assert_eq!(seconds(None, "a.cc", None), (2, Clock::Processor));
    assert_eq!(seconds(Some("boj"), "a.java", None), (5, Clock::Processor));
    assert_eq!(seconds(Some("boj"), "a.py", None), (8, Clock::Processor));
    assert_eq!(seconds(Some("cf-540a"), "a.py", None), (2, Clock::Processor));
    assert_eq!(seconds(Some("boj"), "a.py", Some(Duration::from_secs(1))), (1, Clock::Wall));
}

#[test]
fn the_pattern_names_what_the_failures_share_and_counts_them() {
    type IsWrong = fn(&Lock) -> bool;
    let bugs: [(IsWrong, &str); 3] = [
        (
            |lock| lock.target().iter().zip(lock.current()).any(|(target, now)| target < now),
            "all have a target digit below the current one. No input that it passes does.",
        ),
        (|lock| lock.discs() == 2, "have 2 discs"),
        (
            |lock| {
                super::pattern::required_choices(lock)
                    .iter()
                    .any(|(_, choice)| choice.turns.get(1) == Some(&9))
            },
            "need 2 discs turned together by a net -1, which is 9 clicks up",
        ),
    ];
    for (is_wrong, pattern) in bugs {
        let program = Fake::of_locks(move |lock| {
            printing(lock::fewest_moves(lock) + usize::from(is_wrong(lock)))
        });
        let reasons = failure(PuzzleKind::Lock, &program).reasons;
        assert!(reasons[0].contains(pattern), "{reasons:?}");
    }
}

#[test]
fn a_failing_chain_is_set_beside_one_with_the_same_turns_that_passes() {
    let program = Fake::of_chains(|chain| {
        let outward = crate::chain::outward(chain);
        outward
            .lengths()
            .iter()
            .zip(chain.lengths())
            .map(|(ours, given)| *ours.max(given))
            .collect()
    });
    let reasons = failure(PuzzleKind::Chain, &program).reasons.join(" ");
    assert!(reasons.contains("which has the same turns"), "{reasons}");
}

#[test]
fn a_failure_that_takes_a_long_lock_is_set_beside_the_longest_shorter_pass() {
    let program = Fake::of_locks(|lock| {
        let is_lost = (70..lock.discs()).any(|disc| lock.need(disc) != 0);
        printing(lock::fewest_moves(lock) + usize::from(is_lost))
    });
    let reasons = failure(PuzzleKind::Lock, &program).reasons;
    assert!(reasons[0].starts_with("It was right on 70 discs, and on every shorter input."));
}

#[test]
fn a_lone_failure_is_no_pattern() {
    let program = Fake::of_locks(|lock| {
        let is_the_sample = (lock.current(), lock.target()) == (&[5, 5, 5], &[4, 6, 4]);
        printing(lock::fewest_moves(lock) + usize::from(is_the_sample))
    });
    let reasons = failure(PuzzleKind::Lock, &program).reasons;
    assert!(!reasons.join(" ").contains("No input that it passes"), "{reasons:?}");
    assert!(reasons[0].ends_with("passes 000 to 919, which has the same needs."), "{reasons:?}");
}

#[test]
fn a_chain_that_fails_one_way_round_is_told_which() {
    let program = Fake::of_chains(|chain| {
        let lengths = crate::chain::outward(chain).lengths().to_vec();
        let starts_right = chain.turns().first() == Some(&crate::chain::Turn::Right);
        if starts_right { vec![1; chain.edges()] } else { lengths }
    });
    let reasons = failure(PuzzleKind::Chain, &program).reasons.join(" ");
    assert!(reasons.contains("are just 1 long"), "{reasons}");
}

#[test]
fn locks_are_said_to_pass_alone_only_if_each_was_seen_to() {
    let problem = &Problem::new(
        PuzzleKind::Lock,
        OnlineJudge::named("hdu-4433"),
        Rules::default(),
        LimitFlags::default(),
    )
    .unwrap();
    let answering = |behaviour: fn(&[Lock]) -> Option<Run>| {
        let behaviour = Box::new(move |input: &str| {
            let locks = lock::parse(input, Rules::default()).unwrap();
            behaviour(&locks).unwrap_or_else(|| printing(TestCase::Locks(locks).right_output()))
        });
        let program = &Fake { behaviour, is_parallel: false };
        let stress = StressTest {
            problem,
            program,
            runs: None,
            seed: 1,
            earlier: &[],
            cancelled: &|| false,
            progress: &|_| (),
        };
        stress.run().unwrap().failure.unwrap().reasons.join(" ")
    };
    assert!(
        answering(|locks| (locks.len() > 1).then(|| printing(0))).contains("passes each alone")
    );
    let hangs = |locks: &[Lock]| locks.iter().any(|lock| lock.current() == [9]).then(timing_out);
    assert!(!answering(hangs).contains("alone"));
}

#[test]
fn the_extra_runs_stop_at_their_budget_and_the_verdict_says_what_was_covered() {
    let problem =
        Problem::new(PuzzleKind::Lock, None, Rules::default(), LimitFlags::default()).unwrap();
    let fixed = inputs::InputPlan::new(&problem, None, 1).chosen.len() + 6;
    for (milliseconds, extra, words) in [
        (5, 30 + 589, "30 random inputs of 100 discs, and every lock of 4 discs"),
        (300, 30, "30 random inputs of 100 discs"),
        (
            1900,
            11,
            "11 random inputs of 100 discs; the usual 30 did not fit in the time or the number of runs allowed",
        ),
    ] {
        let wall_time = Duration::from_millis(milliseconds);
        let program =
            Fake::of_locks(move |lock| Run { wall_time, ..printing(lock::fewest_moves(lock)) });
        let report = stress(PuzzleKind::Lock, &program, &|| false, &|_| ()).unwrap();
        assert_eq!((report.has_passed(), report.runs()), (true, fixed + extra));
        assert!(report.evidence(&problem)[0].ends_with(words), "{:?}", report.evidence(&problem));
    }
}

#[test]
fn boj_gives_some_languages_more_memory_and_knows_node() {
    let allowed = |solution: Solution| {
        let problem = Problem::new(
            PuzzleKind::Lock,
            OnlineJudge::named("boj"),
            Rules::default(),
            LimitFlags::default(),
        );
        let RunLimits { time, megabytes, .. } = problem.unwrap().for_solution(&solution).allowance;
        (time.as_secs(), megabytes)
    };
    let file = |name: &str| Solution::File { path: name.into(), flags: Vec::new() };
    assert_eq!(["a.c", "a.py", "a.java"].map(file).map(allowed), [(2, 128), (8, 288), (5, 272)]);
    assert_eq!(allowed(Solution::Command(vec!["node".into(), "a".into()])), (8, 256));
}

#[test]
fn a_pattern_that_a_pass_shares_is_not_named() {
    // This program is wrong on only some of the locks that need three discs turned together.
    let program = Fake::of_locks(|lock| {
        let is_wrong = under(2, 3, lock) > lock::fewest_moves(lock) && lock.need(0) % 3 == 1;
        printing(lock::fewest_moves(lock) + usize::from(is_wrong))
    });
    let reasons = failure(PuzzleKind::Lock, &program).reasons.join(" ");
    assert!(!reasons.contains(" all "), "{reasons}");
}

#[test]
fn a_fault_that_the_witnesses_miss_is_not_blamed_on_a_way() {
    let reasons = |moves: fn(&Lock) -> usize| {
        failure(PuzzleKind::Lock, &Fake::of_locks(move |lock| printing(moves(lock))))
            .reasons
            .join(" ")
    };
    let from_five_discs = reasons(|lock| lock::fewest_moves(lock) + usize::from(lock.discs() > 4));
    assert!(from_five_discs.contains("the memo's key"));
    assert!(reasons(|lock| lock::fewest_moves(lock).min(10)).contains("was over 10"));
}

#[test]
fn a_recursion_with_no_memo_is_told_its_times_after_few_slow_runs() {
    // `of_three` is the time for 3 discs, which is the sample's size, in thousandths of the time
    // limit.
    for (of_three, too_slow_from) in [(200, "4 discs"), (2000, "3 discs")] {
        let waited = std::sync::Arc::new(Mutex::new(Duration::ZERO));
        let clock = std::sync::Arc::clone(&waited);
        let limit = Duration::from_secs(2);
        let program = Fake::of_locks(move |lock| {
            let time =
                limit.mul_f64(f64::from(of_three) / 1000.0 * 100_f64.powi(lock.discs() as i32 - 3));
            *clock.lock().unwrap() += time.min(limit);
            if time > limit {
                timing_out()
            } else {
                Run { time, ..printing(lock::fewest_moves(lock)) }
            }
        });
        let slow = failure(PuzzleKind::Lock, &program);
        assert!(slow.too_slow().unwrap().ends_with(too_slow_from));
        assert!(slow.reasons[0].starts_with("Each extra disc multiplies its time"));
        assert!(*waited.lock().unwrap() < 2 * limit);
    }
}

#[test]
fn a_pass_says_whether_it_stayed_within_the_real_judges_limits() {
    let over = |kind, program: &Fake| {
        let problem = Problem::new(kind, None, Rules::default(), LimitFlags::default()).unwrap();
        let report = stress(kind, program, &|| false, &|_| ()).unwrap();
        assert!(report.has_passed());
        report.evidence(&problem).pop().unwrap()
    };
    let large = Fake::of_locks(|lock| Run { megabytes: 300, ..printing(lock::fewest_moves(lock)) });
    assert!(
        over(PuzzleKind::Lock, &large).ends_with("2 s and 128 MB: runs took 0.000 s and 300 MB")
    );
    let small = Fake::of_locks(|lock| printing(lock::fewest_moves(lock)));
    assert!(over(PuzzleKind::Lock, &small).starts_with("every run stayed within"));
    let quick = Fake::of_chains(|chain| crate::chain::outward(chain).lengths().to_vec());
    let slowed =
        move |input: &str| Run { time: Duration::from_millis(900), ..(quick.behaviour)(input) };
    let slow = Fake { behaviour: Box::new(slowed), is_parallel: false };
    assert!(over(PuzzleKind::Chain, &slow).contains("0.5 s and 512 MB: runs took 0.900 s"));
}

#[test]
fn a_failing_chain_is_studied_with_the_programs_own_lengths() {
    let ones = failure(PuzzleKind::Chain, &Fake::of_chains(|chain| vec![2; chain.edges()]));
    assert_eq!(ones.trial.puzzle().tried.unwrap().lengths(), [2]);
    let given = TestCase::Chain(crate::chain::parse("1R 1R 1L 1").unwrap());
    let tried = JudgedRun::of_output(given, "1 1 3 0".to_owned()).puzzle().tried;
    assert_eq!(tried.unwrap().lengths(), [1, 1, 3, 1]);
}
