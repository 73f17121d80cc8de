//! Checks every claim that a note in the gallery makes. Each check quotes the words that it proves.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::gallery::{FILES, entries, opening};
use crate::chain::crossings::{ContactKind, ContactList};
use crate::chain::{self, Chain, Turn};
use crate::lock::table::{StepScratch, TableStep};
use crate::lock::{self, Lock, Rules, fewest_moves, greedy};
use crate::puzzle::generate::ChainShape;

fn from_zeros(target: &[u8]) -> Lock {
    Lock::new(Rules::default(), vec![0; target.len()], target.to_vec()).unwrap()
}

fn every_lock(discs: u32) -> impl Iterator<Item = Lock> {
    (0..10_u32.pow(discs)).map(move |number| {
        from_zeros(
            &(0..discs).map(|place| (number / 10_u32.pow(place) % 10) as u8).collect::<Vec<_>>(),
        )
    })
}

/// `HARDEST[n]` is the most moves that any lock of `n` discs needs, for `n` up to 100. It is static
/// so that the two tests that use it compute it only once.
static HARDEST: LazyLock<Vec<usize>> = LazyLock::new(dearest_walks_through_all_tables);

fn dearest_walks_through_all_tables() -> Vec<usize> {
    let recurrence = TableStep::new(Rules::default());
    let mut scratch = StepScratch::new();
    let mut tables = vec![recurrence.past_the_end()];
    let mut numbers = HashMap::from([(tables[0].clone(), 0)]);
    let mut steps = Vec::new();
    while steps.len() < tables.len() {
        let next = tables[steps.len()].clone();
        steps.push([0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(|need| {
            let (table, added) = recurrence.step(&next, need, &mut scratch);
            let number = *numbers.entry(table.to_vec()).or_insert(tables.len());
            tables.extend((number == tables.len()).then(|| table.to_vec()));
            (number, usize::from(added))
        }));
    }
    // `dearest[t]` is the most moves that the remaining discs can add, starting from table `t`.
    let mut dearest: Vec<usize> =
        tables.iter().map(|table| usize::from(*table.iter().max().unwrap())).collect();
    let mut hardest = vec![dearest[0]];
    for _ in 0..100 {
        dearest = steps
            .iter()
            .map(|steps| steps.iter().map(|&(table, added)| added + dearest[table]).max().unwrap())
            .collect();
        hardest.push(dearest[0]);
    }
    hardest
}

fn lock_claims(name: &str, lock: &Lock) -> Vec<(&'static str, bool)> {
    let best = fewest_moves(lock);
    let plan = lock::solve(lock);
    let all_need = |need| (0..lock.discs()).all(|disc| lock.need(disc) == need);
    match name {
        "already-open" => vec![("the answer is 0", best == 0)],
        "one-disc" => vec![(
            "5 clicks from its target takes 2 moves",
            lock.discs() == 1 && all_need(5) && best == 2,
        )],
        "wrap-around" => vec![(
            "899 reaches 122 in 1 move of 3 clicks up",
            lock.current() == [8, 9, 9]
                && lock.target() == [1, 2, 2]
                && best == 1
                && plan[0].clicks() == 3,
        )],
        "four-clicks" => vec![
            ("4 clicks take 2 moves", all_need(4) && best == 2),
            ("all three discs together", plan.iter().all(|step| step.discs() == (0..3))),
        ],
        "greedy-loses" => vec![
            ("3 moves where 2 are enough", (greedy::plan(lock).len(), best) == (3, 2)),
            (
                "the smallest lock",
                lock.discs() == 2
                    && every_lock(1).all(|lock| greedy::plan(&lock).len() == fewest_moves(&lock)),
            ),
        ],
        "right-disc-turns" => {
            // A plan that never turns disc 3 must solve the discs on its left and on its right
            // separately.
            let apart = fewest_moves(&from_zeros(&lock.target()[..2]))
                + fewest_moves(&from_zeros(&lock.target()[3..]));
            vec![
                ("Disc 3 is right", lock.need(2) == 0),
                ("every plan of 3 moves turns it", best == 3 && apart > 3),
                ("alone takes 4", apart == 4),
            ]
        }
        "hardest-4" => vec![
            ("takes 6 moves", best == 6),
            (
                "no lock of 4 discs takes more",
                every_lock(4).map(|lock| fewest_moves(&lock)).max() == Some(6),
            ),
        ],
        "hardest-100" => vec![
            (
                "04826 repeated twenty times takes 120 moves",
                lock.target() == [0, 4, 8, 2, 6].repeat(20) && best == 120,
            ),
            ("no lock of the judge's size takes more", HARDEST[100] == 120),
        ],
        _ => panic!("{name} has no claims here"),
    }
}

fn chain_claims(name: &str, chain: &Chain) -> Vec<(&'static str, bool)> {
    let tangle = ContactList::find(&chain.points(), usize::MAX);
    let is_all =
        |kind| !tangle.is_simple() && tangle.contacts.iter().all(|contact| contact.kind == kind);
    let edges = tangle.contacts.first().map(|contact| contact.edges);
    let areas = || {
        (
            chain::outward(chain).bounds().area(),
            Some(chain::compact(chain))
                .filter(|layout| layout.is_optimal())
                .map(|layout| layout.chain().bounds().area()),
        )
    };
    // A chain that moves in only one direction along one of the axes cannot meet itself.
    let never_returns = chain.headings().all(|heading| heading.name() != "west")
        || chain.headings().all(|heading| heading.name() != "south");
    let turns = |text: &str| chain.turns() == chain::parse(text).unwrap().turns();
    let ones_fail = |turns: &str| !chain::parse(turns).unwrap().is_simple();
    match name {
        "one-edge" => vec![(
            "only the length 1, and not the given 5",
            chain.lengths() == [5] && chain.first_too_long().is_some() && chain.is_simple(),
        )],
        "sample" => vec![
            ("2 crossings", tangle.to_string() == "2 crossings"),
            ("changing 1 edge", chain.changed_in(chain::repair(chain).chain()).count() == 1),
        ],
        "touch" => vec![(
            "Nothing crosses, but the last edge ends on the first",
            is_all(ContactKind::Touch) && edges == Some([0, chain.edges() - 1]),
        )],
        "overlap" => vec![(
            "Edges 1 and 5 run along each other",
            is_all(ContactKind::Overlap) && edges == Some([0, 4]),
        )],
        "closed-loop" => vec![
            (
                "ends where it starts, which is not allowed",
                chain.points().last() == chain.points().first() && !chain.is_simple(),
            ),
            (
                "the shortest chain for which printing all ones is wrong",
                turns("LLL")
                    && ones_fail("LLL")
                    && !["L", "R", "LL", "LR", "RL", "RR"].into_iter().any(ones_fail),
            ),
        ],
        "spiral" => vec![
            ("Every turn is left", chain.turns().iter().all(|&turn| turn == Turn::Left)),
            ("area 49", areas().0 == 49),
            ("area 28", areas().1 == Some(28)),
        ],
        "double-spiral" => {
            vec![("7 left turns, and then outward with 7 right", turns("LLLLLLLRRRRRRR"))]
        }
        "staircase" => vec![
            ("never meets itself, with any lengths", never_returns),
            ("No layout is smaller than the outward one", areas().1 == Some(areas().0)),
        ],
        "serpentine" => vec![
            ("never meets itself, with any lengths", never_returns),
            (
                "area 14, which is one point for each corner or end",
                chain.edges() == 13 && areas().1 == Some(14),
            ),
            ("outward layout has area 56", areas().0 == 56),
        ],
        "dragon" => vec![
            ("in half 6 times", *chain == ChainShape::Dragon.generate(1 << 6, 0).unwrap()),
            ("touches itself at corners, and never crosses", is_all(ContactKind::Touch)),
        ],
        _ => panic!("{name} has no claims here"),
    }
}

#[test]
fn every_claim_in_the_gallery_is_true() {
    for ((name, _), entry) in FILES.iter().zip(entries()) {
        let claims = entry
            .lock
            .iter()
            .flat_map(|lock| lock_claims(name, lock))
            .chain(entry.chain.iter().flat_map(|chain| chain_claims(name, chain)));
        for (words, is_true) in claims {
            assert!(entry.note.contains(words), "{name} no longer says {words:?}");
            assert!(is_true, "{name} wrongly says {words:?}");
        }
    }
}

#[test]
fn the_bound_on_hard_locks_is_right_where_it_is_known() {
    assert_eq!(HARDEST[1..=5], [2, 3, 4, 6, 6]);
}

#[test]
fn every_file_in_the_gallery_is_listed() {
    assert_eq!(
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/gallery")).unwrap().count(),
        FILES.len()
    );
}

#[test]
fn greedy_loses_on_the_opening_example() {
    let (lock, _) = opening(Rules::default());
    assert!(greedy::plan(&lock).len() > fewest_moves(&lock));
}
