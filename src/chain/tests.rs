//! Tests the search for contacts against a brute-force method that lists every grid point of every
//! edge. The two share no code.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use proptest::prelude::*;

use super::crossings::{ContactKind, ContactList};
use super::*;
use crate::seeded::repeatable;

type Spot = (i64, i64);

pub fn any_chain(edges: Range<usize>, longest: u32) -> impl Strategy<Value = Chain> {
    let turn = prop_oneof![Just(Turn::Left), Just(Turn::Right)];
    prop::collection::vec((1..=longest, turn), edges).prop_map(|edges| {
        let (lengths, mut turns): (Vec<_>, Vec<_>) = edges.into_iter().unzip();
        turns.pop();
        Chain::new(lengths, turns).unwrap()
    })
}

/// Returns the grid points of each edge, including both ends.
fn paint(chain: &Chain) -> Vec<Vec<Spot>> {
    let (mut at, mut step) = ((0, 0), (1, 0));
    let mut edges = Vec::new();
    for (edge, &length) in chain.lengths().iter().enumerate() {
        let spots: Vec<_> =
            (0..=i64::from(length)).map(|far| (at.0 + far * step.0, at.1 + far * step.1)).collect();
        at = spots[spots.len() - 1];
        edges.push(spots);
        step = if chain.turns().get(edge) == Some(&Turn::Left) {
            (-step.1, step.0)
        } else {
            (step.1, -step.0)
        };
    }
    edges
}

pub fn is_simple_by_painting(chain: &Chain) -> bool {
    let mut visited = HashSet::from([(0, 0)]);
    paint(chain).iter().flat_map(|spots| &spots[1..]).all(|&spot| visited.insert(spot))
}

fn contacts_by_painting(chain: &Chain) -> Vec<([usize; 2], ContactKind, Spot, Spot)> {
    let edges = paint(chain);
    let mut shared: BTreeMap<_, BTreeSet<Spot>> = BTreeMap::new();
    for later in 0..edges.len() {
        for earlier in 0..later.saturating_sub(1) {
            for spot in edges[later].iter().filter(|spot| edges[earlier].contains(spot)) {
                shared.entry((later, earlier)).or_default().insert(*spot);
            }
        }
    }
    let ends = |spots: &BTreeSet<Spot>| [*spots.first().unwrap(), *spots.last().unwrap()];
    let mut told: BTreeSet<_> =
        shared.values().filter(|spots| spots.len() > 1).flat_map(ends).collect();
    let contacts = shared.iter().filter_map(|(&(later, earlier), spots)| {
        let [low, high] = ends(spots);
        let is_inside = |edge: usize| edges[edge][1..edges[edge].len() - 1].contains(&low);
        let kind = match () {
            () if low != high => ContactKind::Overlap,
            () if is_inside(earlier) && is_inside(later) => ContactKind::Crossing,
            () => told.insert(low).then_some(ContactKind::Touch)?,
        };
        Some(([earlier, later], kind, low, high))
    });
    contacts.collect()
}

fn tangle(text: &str, cap: usize) -> ContactList {
    ContactList::find(&parse(text).unwrap().points(), cap)
}

#[test]
fn contacts_are_named_in_the_puzzles_terms() {
    let cases = [
        ("4L 5R 2R 2R 4L 5", "2 crossings", "edges 2 and 5 cross at (4, 3)"),
        ("2L 1L 1L 1", "1 touch", "edges 1 and 4 touch at (1, 0)"),
        ("LLL", "1 touch", "edges 1 and 4 touch at (0, 0)"),
        ("3L 1L 2L 1L 1", "1 overlap", "edges 1 and 5 overlap from (1, 0) to (2, 0)"),
    ];
    for (text, summary, first) in cases {
        let tangle = tangle(text, 100);
        assert_eq!(
            (tangle.to_string().as_str(), tangle.contacts[0].to_string().as_str()),
            (summary, first)
        );
    }
}

#[test]
fn billions_of_contacts_are_capped_and_said_to_be() {
    let tangle = tangle(&"L".repeat(100_000), 50);
    assert!(tangle.capped && tangle.contacts.len() <= 50);
    assert!(tangle.to_string().starts_with("at least "));
}

proptest! {
    #![proptest_config(repeatable(600))]

    #[test]
    fn the_finder_equals_painting(chain in any_chain(1..30, 4)) {
        let tangle = ContactList::find(&chain.points(), usize::MAX);
        let found = tangle.contacts.iter().map(|found| {
            (found.edges, found.kind, (found.place.min.x, found.place.min.y), (found.place.max.x, found.place.max.y))
        });
        prop_assert_eq!(found.collect::<Vec<_>>(), contacts_by_painting(&chain));
        prop_assert_eq!(chain.is_simple(), is_simple_by_painting(&chain));
    }

    #[test]
    fn what_is_written_reads_back(chain in any_chain(1..30, MAX_LENGTH)) {
        prop_assert_eq!(&parse(&notation::judge_input(&chain)).unwrap(), &chain);
        prop_assert_eq!(notation::read(&chain.to_string(), notation::TextOrigin::Typed).unwrap().value, chain);
    }
}
