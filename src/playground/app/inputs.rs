//! The three inputs. Each half has one caret, which its text and its picture share.

use std::ops::Range;
use std::sync::Arc;

use crate::playground::widgets::field::Field;
use crate::playground::work::{Desk, Edits, Page, Pane, Spot};
use crate::puzzle::{Kind, PerKind};

#[derive(Default)]
pub struct Inputs {
    /// One for each of [`Pane::INPUTS`].
    fields: [Field; 3],
    /// Of the lock's two, the one that had the focus last.
    lock_input: Pane,
    /// What was pointed at in the picture. The text may have no place for it, as within a repeat.
    pointed: PerKind<Option<Spot>>,
    /// The edits that this event is part of, and the page before them.
    run: Option<(Edits, Arc<Page>)>,
    /// Those of the event before, which this one may go on with.
    last_run: Option<(Edits, Arc<Page>)>,
}

impl Inputs {
    pub(super) fn of(page: &Page) -> Self {
        let mut inputs = Self::default();
        Kind::ALL.into_iter().for_each(|half| inputs.renew(page, half));
        inputs
    }

    /// For another puzzle, in which the old caret means nothing. Only an untouched example is selected.
    pub fn renew(&mut self, page: &Page, half: Kind) {
        self.pointed[half] = None;
        for &input in Pane::inputs_of(half) {
            let field = if page.has_example_in(input) { Field::offering } else { Field::new };
            self.fields[input as usize] = field(page.typed(input));
        }
    }

    pub fn field(&self, input: Pane) -> &Field {
        &self.fields[input as usize]
    }

    /// For a move of its caret.
    pub fn field_mut(&mut self, input: Pane) -> &mut Field {
        self.pointed[input.half()] = None;
        &mut self.fields[input as usize]
    }

    /// The input that has this half's caret.
    pub fn last_in(&self, half: Kind) -> Pane {
        if half == Kind::Lock { self.lock_input } else { Pane::Chain }
    }

    /// What this half's caret is on, or else the last item.
    pub fn spot(&self, page: &Page, half: Kind) -> Spot {
        let input = self.last_in(half);
        self.pointed[half].unwrap_or_else(|| Spot::at(page, input, self.field(input).caret_byte()))
    }

    /// The disc or the edge that a game starts from: the caret's, or the first if that is at the end.
    pub fn index_in_hand(&self, page: &Page, half: Kind) -> usize {
        let field = self.field(self.last_in(half));
        let is_pointing = self.pointed[half].is_some() || field.caret_byte() < field.text().len();
        if is_pointing { self.spot(page, half).index().min(page.size(half) - 1) } else { 0 }
    }

    /// Takes the caret there. Returns the bytes that spell it.
    pub(super) fn point_at(&mut self, page: &Page, spot: Spot) -> Option<Range<usize>> {
        let input = spot.input();
        let place = spot.text_in(page);
        let caret = place.as_ref().map_or(page.typed(input).len(), |place| place.start);
        self.fields[input as usize].select(caret..caret);
        self.pointed[input.half()] = Some(spot);
        if input.half() == Kind::Lock {
            self.lock_input = input;
        }
        place
    }

    /// So that typing replaces it.
    pub(super) fn select(&mut self, page: &Page, spot: Spot) {
        if let Some(place) = self.point_at(page, spot) {
            self.fields[spot.input() as usize].select(place);
        }
    }

    pub fn run(&self) -> Option<Edits> {
        self.run.as_ref().map(|&(run, _)| run)
    }

    /// Whether this key, or the one before, was typed into that input.
    pub fn is_typing_in(&self, input: Pane) -> bool {
        self.run.iter().chain(&self.last_run).any(|&(run, _)| run == Edits::Typing(input))
    }

    /// The page before the edits that were just made, if they have left this half's puzzle the same size.
    pub fn before_change(&self, page: &Page, half: Kind) -> Option<&Page> {
        let (run, before) = self.run.as_ref()?;
        let is_change = match *run {
            Edits::Typing(input) => {
                input.half() == half
                    && !before.has_example_in(input)
                    && before.typed(input) != page.typed(input)
            }
            Edits::Changing(spot) => spot.input().half() == half,
        };
        (is_change && before.error(half).is_none() && before.size(half) == page.size(half))
            .then_some(before)
    }

    /// Makes this event part of `run`, before it changes `page`.
    pub(super) fn join(&mut self, run: Edits, page: &Arc<Page>) {
        let earlier =
            self.run.take().or(self.last_run.take()).filter(|(earlier, _)| *earlier == run);
        self.run = earlier.or(Some((run, Arc::clone(page))));
    }

    pub(super) fn end_run(&mut self) {
        self.last_run = self.run.take();
    }

    /// Makes the focused input's text part of the work.
    pub(super) fn put_on(&mut self, desk: &mut Desk) {
        let input = desk.place().focus;
        let text = self.field(input).text();
        if text != desk.page().typed(input) {
            desk.edit(input.half()).retype(input, text.to_owned());
        }
    }

    /// Takes up the focus, and any text that was changed from elsewhere.
    pub fn follow(&mut self, desk: &Desk) {
        let (page, focus) = (desk.page(), desk.place().focus);
        if Pane::inputs_of(Kind::Lock).contains(&focus) && focus != self.lock_input {
            self.lock_input = focus;
            self.pointed.lock = None;
        }
        for input in Pane::INPUTS {
            let text = page.typed(input);
            let old = self.field(input).text();
            if old != text {
                if old.len() != text.len() {
                    self.pointed[input.half()] = None;
                }
                self.fields[input as usize].set_text(text);
            }
        }
    }
}
