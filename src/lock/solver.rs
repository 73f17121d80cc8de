//! The three solvers, by name.

/// A way to find a plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solver {
    #[default]
    Table,
    Dijkstra,
    Greedy,
}

impl Solver {
    pub const ALL: [Self; 3] = [Self::Table, Self::Dijkstra, Self::Greedy];

    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Dijkstra => "dijkstra",
            Self::Greedy => "greedy",
        }
    }

    /// Whether its plans are proved shortest.
    pub fn is_exact(self) -> bool {
        self != Self::Greedy
    }
}
