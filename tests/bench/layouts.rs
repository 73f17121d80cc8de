//! Prints how good and how quick compact and repair are: `cargo bench --bench layouts`.
//!
//! An argument (`exact`, `compact`, `repair`, `again`, `large` or `huge`) runs one table alone.

mod tables;

use std::time::{Duration, Instant};

use lockchain::chain::{self, Chain, Layout, Turn};
use lockchain::internal::{ChainShape, SeededRng};

type Solve = fn(&Chain) -> Layout;
/// Rates a result, given the typed chain.
type LayoutScore = fn(&Chain, &Chain) -> f64;

fn generate(shape: ChainShape, edges: usize, seed: u64) -> Chain {
    shape.generate(edges, seed).unwrap()
}

fn changed(typed: &Chain, result: &Chain) -> usize {
    typed.lengths().iter().zip(result.lengths()).filter(|(typed, length)| typed != length).count()
}

fn change_count(typed: &Chain, result: &Chain) -> f64 {
    changed(typed, result) as f64
}

fn area_ratio(_: &Chain, result: &Chain) -> f64 {
    (result.width() * result.height()) as f64 / (result.lengths().len() + 1) as f64
}

/// Solves, checks the result, and keeps the longest time taken.
fn timed(solve: Solve, typed: &Chain, slowest: &mut Duration) -> Layout {
    let start = Instant::now();
    let layout = solve(typed);
    *slowest = start.elapsed().max(*slowest);
    assert!(layout.chain().is_simple() && layout.chain().turns() == typed.turns());
    layout
}

fn exact() {
    println!("\n| Exact | Chains | Proved | Slowest |\n|---|---|---|---|");
    let sizes: [(&str, Solve, usize, i64); 2] = [
        ("compact, 20 edges", chain::compact, 20, 1),
        ("repair, 12 edges of lengths up to 12", chain::repair, 12, 12),
    ];
    for (name, solve, edges, longest) in sizes {
        let (mut rng, mut slowest) = (SeededRng::new(1), Duration::ZERO);
        // Cover the hard cases: turns from evenly random to a pure spiral, and equal or mixed lengths.
        let proved = (0..510).filter(|case| {
            let turns = (1..edges)
                .map(|_| if rng.chance(50 + case / 10) { Turn::Left } else { Turn::Right })
                .collect();
            let (one, other) = (rng.between(1, longest), rng.between(1, longest));
            let lengths =
                (0..edges).map(|_| rng.between(one.min(other), one.max(other)) as u32).collect();
            timed(solve, &Chain::new(lengths, turns).unwrap(), &mut slowest).is_optimal()
        });
        let proved = proved.count();
        println!("| {name} | 510 | {proved} | {slowest:.2?} |");
    }
}

fn means(measure: &str, solve: Solve, score: LayoutScore, targets: &[(usize, f64)]) {
    println!("\n| Edges | Chains | Mean {measure} | Target | Slowest |\n|---|---|---|---|---|");
    for &(edges, target) in targets {
        let mut slowest = Duration::ZERO;
        // Short chains vary the most and are the quickest, so more of them are tried.
        let count = if edges <= 50 { 100 } else { 20 };
        let chains = (0..count).map(|seed| generate(ChainShape::Random, edges, seed));
        let sum: f64 =
            chains.map(|typed| score(&typed, timed(solve, &typed, &mut slowest).chain())).sum();
        println!("| {edges} | {count} | {:.1} | {target} | {slowest:.2?} |", sum / count as f64);
    }
}

/// Repairs a chain, tangles it by moving 1 to 3 lengths by up to 3, and repairs that.
fn again() {
    let (mut rng, mut slowest) = (SeededRng::new(2), Duration::ZERO);
    let (mut trials, mut passed) = (0, 0);
    for edges in (20..=200).step_by(20) {
        let simple = chain::repair(&generate(ChainShape::Random, edges, 100)).chain().clone();
        let goal = trials + 20;
        while trials < goal {
            let mut lengths = simple.lengths().to_vec();
            for _ in 0..rng.between(1, 3) {
                let length = &mut lengths[rng.below(edges)];
                *length = (i64::from(*length) + rng.between(-3, 3)).max(1) as u32;
            }
            let tangled = Chain::new(lengths, simple.turns().to_vec()).unwrap();
            if !tangled.is_simple() {
                let repaired = timed(chain::repair, &tangled, &mut slowest);
                trials += 1;
                passed +=
                    usize::from(changed(&tangled, repaired.chain()) <= changed(&tangled, &simple));
            }
        }
    }
    println!(
        "\nTangled again, 20 to 200 edges: {passed} of {trials} need no more changes than were made (target 95%); slowest {slowest:.2?}"
    );
}

/// Measures chains of the judge's largest size and larger.
fn large() {
    use ChainShape::{Long, Random};
    const CHAINS: u64 = 10;
    println!(
        "\n| Mean of {CHAINS} chains | Shape | Edges | Reached | Target | Slowest |\n|---|---|---|---|---|---|"
    );
    let row = |measure: &str, solve: Solve, score: LayoutScore, shape, edges, target: u32| {
        let (mut reached, mut slowest) = (0.0, Duration::ZERO);
        for seed in 1..=CHAINS {
            let typed = generate(shape, edges, seed);
            let layout = timed(solve, &typed, &mut slowest);
            reached += score(&typed, layout.chain()) / CHAINS as f64;
        }
        println!(
            "| {measure} | {} | {edges} | {reached:.0} | {target} | {slowest:.1?} |",
            shape.name()
        );
    };
    for (shape, edges, target) in [
        (Long, 10_000, 7600),
        (Random, 10_000, 2150),
        (Random, 100_000, 25_000),
        (Random, 1_000_000, 250_000),
    ] {
        row("edges changed by repair", chain::repair, change_count, shape, edges, target);
    }
    row("area / (n+1) by compact", chain::compact, area_ratio, Random, 1_000_000, 170);
}

fn huge() {
    println!(
        "\n| Shape | Edges | compact, area / (n+1) | Time | repair, changed | Time |\n|---|---|---|---|---|---|"
    );
    for shape in
        [ChainShape::Random, ChainShape::Long, ChainShape::Spiral, ChainShape::DoubleSpiral]
    {
        for edges in [10_000, 1_000_000] {
            let typed = generate(shape, edges, 1);
            let (mut compacting, mut repairing) = (Duration::ZERO, Duration::ZERO);
            let area = area_ratio(&typed, timed(chain::compact, &typed, &mut compacting).chain());
            let changes = changed(&typed, timed(chain::repair, &typed, &mut repairing).chain());
            println!(
                "| {} | {edges} | {area:.1} | {compacting:.1?} | {changes} | {repairing:.1?} |",
                shape.name()
            );
        }
    }
}

fn main() {
    let compact = || {
        means(
            "area / (n+1) by compact",
            chain::compact,
            area_ratio,
            &[(50, 2.8), (200, 4.5), (1000, 7.0), (10_000, 16.0)],
        )
    };
    let repair = || {
        means(
            "edges changed by repair",
            chain::repair,
            change_count,
            &[(50, 8.5), (200, 44.0), (1000, 230.0)],
        )
    };
    tables::print(&[
        ("exact", exact),
        ("compact", compact),
        ("repair", repair),
        ("again", again),
        ("large", large),
        ("huge", huge),
    ]);
}
