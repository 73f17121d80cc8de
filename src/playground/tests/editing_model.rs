//! The rules of editing, checked against a small reference model under seeded keys and mouse actions.
//!
//! The model knows the digits, the edges and the highlighted item. It shares no code with the
//! playground's editing, and finds digits by reading the screen.

use std::collections::BTreeSet;

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind as Mouse};

use crate::chain::geometry::{Bounds, Point};
use crate::chain::{Chain, Turn};
use crate::draw::{GlyphSet, TracedChain, Viewport};
use crate::lock::notation::read_row;
use crate::playground::HeadlessApp;
use crate::playground::work::{Pane, PuzzleItem};
use crate::seeded::SeededRng;
use crate::text::joined;

type Cell = (u16, u16);

#[derive(Clone, Debug, Default, PartialEq)]
struct Puzzles {
    rows: [Vec<u8>; 2],
    lengths: Vec<u32>,
    /// True for a left turn.
    turns: Vec<bool>,
    /// The lengths that the user is trying in the Play tab.
    tried: Vec<u32>,
}

struct Session {
    playground: HeadlessApp,
    rng: SeededRng,
    puzzles: Puzzles,
    highlighted: PuzzleItem,
    /// True if the chain's Play tab is open and has the focus.
    is_playing: bool,
    /// The puzzles and the texts that each undo must bring back, the latest last.
    undo_steps: Vec<(Puzzles, [String; 3])>,
    /// The item that the last action stepped. More steps of it belong to the same undo step.
    stepped: Option<PuzzleItem>,
    log: Vec<String>,
}

impl Puzzles {
    fn chain(&self, lengths: &[u32]) -> Chain {
        let turns = self.turns.iter().map(|&left| if left { Turn::Left } else { Turn::Right });
        Chain::new(lengths.to_vec(), turns.collect()).unwrap()
    }

    fn value(&self, item: PuzzleItem, is_playing: bool) -> i64 {
        match item {
            PuzzleItem::Digit(row, disc) => self.rows[row as usize][disc].into(),
            PuzzleItem::Length(edge) if is_playing => self.tried[edge].into(),
            PuzzleItem::Length(edge) => self.lengths[edge].into(),
            PuzzleItem::Turn(edge) => self.turns[edge].into(),
        }
    }

    /// A value that is out of range changes nothing.
    fn set(&mut self, item: PuzzleItem, value: i64, is_playing: bool) {
        let longest = i64::from(self.chain(&self.lengths).longest_repair());
        match item {
            PuzzleItem::Digit(row, disc) => {
                self.rows[row as usize][disc] = value.rem_euclid(10) as u8
            }
            PuzzleItem::Length(_) if value < 1 || is_playing && value > longest => {}
            PuzzleItem::Length(edge) if is_playing => self.tried[edge] = value as u32,
            PuzzleItem::Length(edge) => self.lengths[edge] = value as u32,
            PuzzleItem::Turn(edge) => self.turns[edge] = value % 2 != 0,
        }
    }
}

/// Returns a random row of digits, and its text in one of the notations.
fn random_row(rng: &mut SeededRng, discs: usize) -> (Vec<u8>, String) {
    let mut digits: Vec<_> = (0..discs).map(|_| rng.below(10) as u8).collect();
    let text = match rng.below(4) {
        0 => joined(&digits, " "),
        1 if discs > 3 => {
            let copies = (discs - 1) / 2;
            let pair = [digits[0], digits[1]];
            digits.splice(..2 * copies, pair.repeat(copies));
            format!("{}*{copies} {}", joined(pair, ""), joined(&digits[2 * copies..], ""))
        }
        2 => {
            digits = vec![digits[0]; discs];
            format!("{}*{discs}", digits[0])
        }
        _ => joined(&digits, ""),
    };
    (digits, text)
}

/// Returns a random chain, written in the notation that has this number.
fn random_chain(
    rng: &mut SeededRng,
    edges: usize,
    notation: usize,
) -> (Vec<u32>, Vec<bool>, String) {
    let mut lengths: Vec<_> = (0..edges).map(|_| 1 + rng.below(5) as u32).collect();
    let mut turns: Vec<_> = (1..edges).map(|_| rng.below(2) == 0).collect();
    match notation {
        4 | 5 => lengths.fill(1),
        6 => {
            for edge in 2..edges - 1 {
                (lengths[edge], turns[edge]) = (lengths[edge % 2], turns[edge % 2]);
            }
        }
        _ => {}
    }
    let letter = |edge: usize| turns.get(edge).map_or("", |&left| if left { "L" } else { "R" });
    let sign = |edge: usize| turns.get(edge).map_or(0, |&left| if left { 1 } else { -1 });
    let lettered = |edge: usize| format!("{}{}", lengths[edge], letter(edge));
    let pair = |edge: usize| format!("{} {}", lengths[edge], sign(edge));
    let text = match notation {
        1 => joined((0..edges).map(lettered), ""),
        2 => format!("{edges} {}", joined((0..edges).map(pair), " ")),
        3 => format!("({})", joined((0..edges).map(pair), "), (")),
        4 => joined((0..edges).map(letter), ""),
        5 if edges > 2 => joined((0..edges - 1).map(sign), " "),
        6 if edges > 4 => {
            let copies = (edges - 1) / 2;
            let rest = joined((2 * copies..edges).map(lettered), " ");
            format!("({} {})*{copies} {rest}", lettered(0), lettered(1))
        }
        _ => joined((0..edges).map(lettered), " "),
    };
    (lengths, turns, text)
}

impl Session {
    fn new(seed: u64) -> Self {
        let mut rng = SeededRng::new(seed);
        let (columns, rows) = [(80, 24), (120, 36)][rng.below(2)];
        let mut playground = HeadlessApp::new(columns, rows);
        let discs = [1, 3, 9, 13, 25, 100][rng.below(6)];
        let edges = [2, 3, 6, 14, 24, 200][rng.below(6)];
        let [(current, current_text), (target, target_text)] =
            [(); 2].map(|()| random_row(&mut rng, discs));
        let (lengths, turns, chain_text) = random_chain(&mut rng, edges, seed as usize % 7);
        for text in [&current_text, &target_text, &chain_text] {
            text.chars()
                .for_each(|key| _ = playground.input(Event::Key(KeyCode::Char(key).into())));
            playground.press("Tab");
        }
        playground.press("Home");
        Self {
            playground,
            rng,
            puzzles: Puzzles { rows: [current, target], tried: lengths.clone(), lengths, turns },
            highlighted: PuzzleItem::Digit(Pane::Current, 0),
            is_playing: false,
            undo_steps: Vec::new(),
            stepped: None,
            log: vec![format!("seed {seed}: {current_text} / {target_text} / {chain_text}")],
        }
    }

    fn texts(&self) -> [String; 3] {
        self.playground.inputs().map(str::to_owned)
    }

    #[track_caller]
    fn check(&mut self) {
        let screen = self.playground.text();
        let context = format!("{}\n{screen}", self.log.join("\n"));
        let state = self.playground.state();
        let [current, target, chain] = self.texts();
        let Puzzles { rows, lengths, tried, .. } = &self.puzzles;
        let read = [current, target].map(|row| read_row(&row, Default::default()).unwrap());
        assert_eq!(read, *rows, "{context}");
        assert_eq!(
            [state.lock().puzzle.current(), state.lock().puzzle.target()],
            *rows,
            "{context}"
        );
        let typed = crate::chain::notation::read(&chain, crate::chain::notation::TextOrigin::Typed);
        assert_eq!(typed.unwrap().value, self.puzzles.chain(lengths), "{context}");
        assert_eq!(*state.chain().puzzle, self.puzzles.chain(lengths), "{context}");
        assert_eq!(*state.chain().tried, self.puzzles.chain(tried), "{context}");

        let highlighted = state.inputs.highlighted(state.page(), state.half());
        assert_eq!(highlighted, Some(self.highlighted), "{context}");
        let words = match self.highlighted {
            PuzzleItem::Digit(_, disc) => format!("turns disc {} ", disc + 1),
            PuzzleItem::Length(edge) => format!("resizes edge {} ", edge + 1),
            PuzzleItem::Turn(_) => "flips this turn".to_owned(),
        };
        assert!(self.is_playing || screen.contains(&words), "no {words:?} after {context}");
    }

    fn press(&mut self, keys: &str) {
        self.log.push(keys.to_owned());
        self.playground.press(keys).finish_work();
    }

    fn mouse(&mut self, kind: Mouse, cell: Cell) {
        self.log.push(format!("{kind:?} at {cell:?}"));
        self.playground.mouse(kind, cell).finish_work();
    }

    /// Gives the highlighted item a value, as `act` should in the playground.
    fn change(&mut self, value: i64, joins_undo_step: bool, act: impl FnOnce(&mut Self)) -> bool {
        let before = (self.puzzles.clone(), self.texts());
        self.puzzles.set(self.highlighted, value, self.is_playing);
        if (&self.puzzles.lengths, &self.puzzles.turns) != (&before.0.lengths, &before.0.turns) {
            let is_back = |(old, _): &&(Puzzles, _)| {
                joins_undo_step
                    && (&old.lengths, &old.turns) == (&self.puzzles.lengths, &self.puzzles.turns)
            };
            let back = self.undo_steps.last().filter(is_back).map(|(old, _)| old.tried.clone());
            self.puzzles.tried = back.unwrap_or(self.puzzles.lengths.clone());
        }
        act(self);
        let is_changed = before != (self.puzzles.clone(), self.texts());
        if is_changed && !joins_undo_step {
            self.undo_steps.push(before);
        }
        is_changed || joins_undo_step
    }

    fn step(&mut self, by: i64, act: impl FnOnce(&mut Self)) {
        let value = self.puzzles.value(self.highlighted, self.is_playing) + by;
        let has_step = self.change(value, self.stepped == Some(self.highlighted), act);
        self.stepped = has_step.then_some(self.highlighted);
        self.check();
    }

    /// Every digit on the screen, found by the labels of its rows and the numbers of its discs.
    fn visible_digits(&mut self) -> Vec<(PuzzleItem, Cell)> {
        let text = self.playground.text();
        let half = text.lines().next().unwrap().chars().count() / 2;
        let mut found = Vec::new();
        let mut first_disc = 0;
        for (line, y) in text.lines().zip(0..) {
            let line: String = line.chars().take(half).collect();
            let mut numbers = line.split(|mark: char| !mark.is_ascii_digit()).flat_map(str::parse);
            let row = match line.split_whitespace().nth(1) {
                Some("disc") => {
                    first_disc = numbers.next().unwrap_or(0_usize);
                    continue;
                }
                Some("now") => Pane::Current,
                Some("target") => Pane::Target,
                _ => continue,
            };
            let digits = line.chars().zip(0..).filter(|(glyph, _)| glyph.is_ascii_digit());
            found.extend(
                digits
                    .zip(first_disc - 1..)
                    .map(|((_, x), disc)| (PuzzleItem::Digit(row, disc), (x, y))),
            );
        }
        found
    }

    /// The chain's viewport, and the cell of its top left corner. An overview has no items.
    fn viewport(&mut self) -> Option<(Viewport, Cell)> {
        self.playground.finish_work();
        let layout = self.playground.app.layout.as_ref()?;
        let drawing = layout.scrolled.chain.as_ref()?;
        if !drawing.hidden_sides.is_empty() && !self.playground.state().camera.is_dragging() {
            return None;
        }
        let viewport = drawing.viewport.clone();
        let size = (viewport.size.columns as u16, viewport.size.rows as u16);
        let targets = layout.targets.iter().map(|target| target.area);
        let area = targets.rev().find(|area| (area.width, area.height) == size)?;
        (viewport.glyphs == GlyphSet::Ascii).then_some((viewport, (area.x, area.y)))
    }

    fn figure(&self) -> TracedChain {
        let Puzzles { lengths, tried, .. } = &self.puzzles;
        TracedChain::new(self.puzzles.chain(if self.is_playing { tried } else { lengths }))
    }

    /// The corners, and the middles of edges, that share their cell with no other edge.
    fn visible_edges(&mut self) -> Vec<(PuzzleItem, Cell)> {
        let Some((viewport, (left, top))) = self.viewport() else { return Vec::new() };
        let cells: Vec<_> = (self.figure().points.iter().map(|&point| viewport.cell_of(point)))
            .map(|(x, y)| Point { x, y })
            .collect();
        let lines: Vec<_> =
            cells.windows(2).map(|ends| Bounds::between(ends[0], ends[1])).collect();
        let edges_at = |cell| lines.iter().filter(|line| line.meets(Bounds::of(cell))).count();
        let mut found = Vec::new();
        for (edge, line) in lines.iter().enumerate() {
            if edges_at(line.centre()) == 1 && line.area() > 2 {
                found.push((PuzzleItem::Length(edge), line.centre()));
            }
            if edges_at(cells[edge + 1]) == 2 && edge + 1 < lines.len() {
                let item =
                    if self.is_playing { PuzzleItem::Length(edge) } else { PuzzleItem::Turn(edge) };
                found.push((item, cells[edge + 1]));
            }
        }
        let (columns, rows) = (viewport.size.columns as i64, viewport.size.rows as i64);
        found.retain(|(_, cell)| (0..columns).contains(&cell.x) && (0..rows).contains(&cell.y));
        let on_screen = |cell: Point| (left + cell.x as u16, top + cell.y as u16);
        found.into_iter().map(|(item, cell)| (item, on_screen(cell))).collect()
    }

    /// Picks an item of the focused half for the mouse, which highlights it.
    fn point(&mut self) -> Option<Cell> {
        let is_lock = matches!(self.highlighted, PuzzleItem::Digit(..));
        let items = if is_lock { self.visible_digits() } else { self.visible_edges() };
        let &(item, cell) = items.get(self.rng.below(items.len().max(1)))?;
        self.highlighted = item;
        Some(cell)
    }

    fn click(&mut self, cell: Cell) {
        self.mouse(Mouse::Down(MouseButton::Left), cell);
        self.mouse(Mouse::Up(MouseButton::Left), cell);
        self.stepped = None;
        self.check();
    }

    fn click_and_type(&mut self) -> Option<&'static str> {
        let cell = self.point()?;
        self.click(cell);
        let mut has_step = false;
        match self.highlighted {
            PuzzleItem::Digit(row, _) => {
                for _ in 0..1 + self.rng.below(3) {
                    let digit = self.rng.below(10) as i64;
                    has_step = self.change(digit, has_step, |it| it.press(&digit.to_string()));
                    let last = self.puzzles.rows[0].len() - 1;
                    let next = self.highlighted.index() + 1;
                    self.highlighted = PuzzleItem::Digit(row, last.min(next));
                    self.check();
                    if next > last {
                        break;
                    }
                }
                Some("type digits")
            }
            PuzzleItem::Length(_) => {
                let mut length = 0;
                for _ in 0..1 + self.rng.below(2) {
                    let digit = 1 + self.rng.below(2) as i64;
                    length = 10 * length + digit;
                    has_step = self.change(length, has_step, |it| it.press(&digit.to_string()));
                    self.check();
                }
                Some("type a length")
            }
            PuzzleItem::Turn(_) => {
                let left = self.rng.below(2);
                self.change(left as i64, false, |it| it.press(["r", "L"][left]));
                self.check();
                Some("type a turn")
            }
        }
    }

    fn scroll(&mut self) -> Option<&'static str> {
        // Pressing a key makes the wheel forget its item, and ends the undo step.
        self.press("Ctrl-L");
        self.stepped = None;
        let cell = self.point()?;
        let is_digit = matches!(self.highlighted, PuzzleItem::Digit(..));
        let digits = self.visible_digits();
        for _ in 0..1 + self.rng.below(4) {
            let (by, kind) = [(1, Mouse::ScrollUp), (-1, Mouse::ScrollDown)][self.rng.below(2)];
            self.step(by, |it| it.mouse(kind, cell));
            assert!(!is_digit || self.visible_digits() == digits, "{}", self.log.join("\n"));
        }
        Some(if is_digit { "scroll a digit" } else { "scroll an edge" })
    }

    fn drag(&mut self) -> Option<&'static str> {
        let (viewport, (left, top)) = self.viewport()?;
        if matches!(self.highlighted, PuzzleItem::Digit(..)) || !viewport.is_to_scale() {
            return None;
        }
        let (figure, before) = (self.figure(), self.highlighted);
        let from = self.point()?;
        let edge = self.highlighted.index();
        let by = [-2, -1, 1, 2][self.rng.below(4)];
        let end = figure.points[edge + 1];
        let [(x, y), (new_x, new_y)] =
            [end, end.step(figure.heading(edge), by)].map(|point| viewport.cell_of(point));
        let to = (i64::from(from.0) + new_x - x, i64::from(from.1) + new_y - y);
        let screen = self.playground.app.screen;
        let is_on_screen =
            (0..screen.width.into()).contains(&to.0) && (0..screen.height.into()).contains(&to.1);
        // In Draw, a drag from the last edge draws.
        if !is_on_screen || edge + 1 == figure.chain.edges() {
            self.highlighted = before;
            return None;
        }
        let to = (to.0 as u16, to.1 as u16);
        self.highlighted = PuzzleItem::Length(edge);
        let length = (self.puzzles.value(self.highlighted, self.is_playing) + by).max(1);
        self.change(length, false, |it| {
            it.mouse(Mouse::Down(MouseButton::Left), from);
            it.mouse(Mouse::Drag(MouseButton::Left), to);
            assert_eq!(it.viewport(), Some((viewport, (left, top))), "{}", it.log.join("\n"));
            it.mouse(Mouse::Up(MouseButton::Left), to);
        });
        self.stepped = None;
        self.check();
        Some("drag")
    }

    /// Puts the cursor at the start of the next input or the one before, perhaps after a replay.
    fn switch_input(&mut self) -> &'static str {
        let mut input = self.highlighted.input();
        if self.is_playing {
            self.press("Esc");
        } else if self.rng.below(2) == 0 {
            self.press("Esc Space Right End Home");
        }
        if input == Pane::Chain && self.playground.state().view().is_wide() {
            self.press("Esc Esc");
        }
        let (key, by) = [("Tab", 1), ("Shift-Tab", 2)][self.rng.below(2)];
        input = Pane::INPUTS[(input as usize + by) % 3];
        self.press(key);
        self.is_playing = false;
        self.go_home(input);
        "switch input"
    }

    fn go_home(&mut self, input: Pane) {
        self.press("Home");
        let text = &self.texts()[2];
        let has_lengths = text.contains(['L', 'R'])
            && text.contains(['1', '2', '3', '4', '5', '6', '7', '8', '9'])
            || text.contains('0');
        self.highlighted = match input {
            Pane::Chain if has_lengths || self.is_playing => PuzzleItem::Length(0),
            Pane::Chain => PuzzleItem::Turn(0),
            row => PuzzleItem::Digit(row, 0),
        };
        self.stepped = None;
        self.check();
    }

    fn open_a_tab(&mut self) -> Option<&'static str> {
        if self.highlighted.input() != Pane::Chain || self.is_playing {
            return None;
        }
        self.is_playing = self.rng.below(2) == 0;
        if self.is_playing {
            self.press("F2");
            self.go_home(Pane::Chain);
            return Some("play");
        }
        self.press("Esc d Tab");
        self.go_home(Pane::Chain);
        Some("draw")
    }

    /// Inserts a digit at the cursor and deletes it again, which is two undo steps.
    fn insert_and_delete(&mut self) -> Option<&'static str> {
        let PuzzleItem::Digit(row, _) = self.highlighted else { return None };
        let before = self.texts();
        if before[row as usize].contains(['*', ' ']) {
            return None;
        }
        let at = self.rng.below(self.puzzles.rows[0].len());
        self.press(&format!("Home{} 7", " Right".repeat(at)));
        let mut longer = before.clone();
        longer[row as usize].insert(at, '7');
        assert_eq!(self.texts(), longer);
        self.press("Backspace Ctrl-X");
        assert_eq!(self.texts(), longer);
        self.press("Ctrl-X");
        assert_eq!(self.texts(), before);
        self.go_home(row);
        Some("insert")
    }

    fn clear_and_undo(&mut self) -> Option<&'static str> {
        if self.is_playing {
            return None;
        }
        let input = Pane::inputs_of(self.highlighted.input().half())[0];
        let mut cleared = self.texts();
        Pane::inputs_of(input.half()).iter().for_each(|&input| cleared[input as usize].clear());
        self.press("Ctrl-N");
        assert_eq!(self.texts(), cleared);
        self.press("Ctrl-X");
        self.go_home(input);
        Some("clear")
    }

    fn undo(&mut self) -> Option<&'static str> {
        let (puzzles, texts) = self.undo_steps.pop()?;
        self.press("Ctrl-X");
        assert_eq!(self.texts(), texts, "{}", self.log.join("\n"));
        self.puzzles = puzzles;
        self.go_home(self.highlighted.input());
        Some("undo")
    }

    /// Returns the name of what it did, or `None` if that cannot be done here.
    fn act(&mut self) -> Option<&'static str> {
        match self.rng.below(14) {
            0 | 1 => self.click_and_type(),
            2 | 3 => self.scroll(),
            4 | 5 => self.drag(),
            6..9 => {
                let (by, key) = [(1, "Up"), (-1, "Down")][self.rng.below(2)];
                self.step(by, |it| it.press(key));
                Some("arrow")
            }
            9 => Some(self.switch_input()),
            10 => self.open_a_tab(),
            11 => self.insert_and_delete(),
            12 => self.clear_and_undo(),
            _ => self.undo(),
        }
    }
}

#[test]
fn the_playground_edits_as_the_model_does_and_undo_leads_back_through_the_same_texts() {
    let seeds = std::env::var("LOCKCHAIN_TEST_SEEDS").map_or(56, |seeds| seeds.parse().unwrap());
    let mut done = BTreeSet::new();
    for seed in 0..seeds {
        let mut session = Session::new(seed);
        session.check();
        for _ in 0..60 {
            done.extend(session.act());
        }
        while session.undo().is_some() {}
    }
    assert_eq!(done.len(), 13, "only these actions were tried: {done:?}");
}
