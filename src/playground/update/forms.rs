//! The forms that change a puzzle, and what submitting any form does.

use super::{Refusal, files, require_complete};
use crate::chain::notation::read_lengths;
use crate::lock::Rules;
use crate::lock::moves::{read_plan, write_plan};
use crate::playground::action::Effect;
use crate::playground::state::{
    Dialog, Entry, Field, Form, Label, LockView, MAX_SIZE, Purpose, State,
};
use crate::puzzle::generate::{ChainShape, LockShape};
use crate::puzzle::{Document, Kind};
use crate::text::{Error, Overwrite, clean, count, grouped};

pub fn rules(state: &mut State) {
    state.remember();
    let rules = state.lock.rules;
    let number = |range: std::ops::RangeInclusive<u8>, now: u8| {
        Entry::choice(range.clone(), usize::from(now - range.start()))
    };
    let rows = vec![
        (Label::Span, number(Rules::SPANS, rules.span())),
        (Label::Clicks, number(Rules::CLICKS, rules.clicks())),
        (Label::Base, number(Rules::BASES, rules.base())),
    ];
    let about = "One move turns up to Span neighbouring discs by up to Clicks. A disc has Base digits. Left and Right change a number at once.";
    state.dialog = Some(Dialog::Form(Form::new(
        Purpose::Rules,
        "The lock's rules",
        about,
        rows,
    )));
}

pub fn random(state: &mut State, half: Kind) {
    let (title, size) = match half {
        Kind::Lock => ("A random lock", state.lock.lock.discs()),
        Kind::Chain => ("A random chain", state.chain.written.chain.edges()),
    };
    let offer = |number: usize| Entry::Text(Field::offering(&number.to_string()));
    let rows = vec![
        (Label::Size, offer(size)),
        (Label::Seed, offer(state.dice.below(1_000_000))),
    ];
    let about = "The same size and seed give the same puzzle, here and in lockchain gen.";
    state.dialog = Some(Dialog::Form(Form::new(
        Purpose::Random(half),
        title,
        about,
        rows,
    )));
}

pub fn plan(state: &mut State) {
    let rows = vec![(
        Label::Moves,
        Entry::Text(Field::offering(&write_plan(state.lock.moves()))),
    )];
    let about = "Each move is its discs, then its clicks: 1-2 -3, 1 +2 turns discs 1 and 2 down by 3, then disc 1 up by 2.";
    state.dialog = Some(Dialog::Form(Form::new(
        Purpose::Plan,
        "Type a plan",
        about,
        rows,
    )));
}

pub fn answer(state: &mut State) {
    let about = format!(
        "Type or paste {}, as your program prints them. They replace the typed lengths, and the turns stay.",
        count(state.chain.written.chain.edges(), "length")
    );
    let rows = vec![(Label::Lengths, Entry::Text(Field::default()))];
    state.dialog = Some(Dialog::Form(Form::new(
        Purpose::Answer,
        "Try my answer",
        about,
        rows,
    )));
}

/// The rules take effect as they are changed.
pub fn edited(state: &mut State) {
    let Some(Dialog::Form(
        form @ Form {
            purpose: Purpose::Rules,
            ..
        },
    )) = &state.dialog
    else {
        return;
    };
    let number = |label| form.value(label).parse().unwrap_or(0);
    if let Ok(rules) = Rules::new(
        number(Label::Span),
        number(Label::Clicks),
        number(Label::Base),
    ) && rules != state.lock.rules
    {
        state.lock.rules = rules;
        state.lock.reread();
        state.drop_borrowed_title();
    }
}

/// The form stays open if it is refused, or until its file has been read or written.
pub fn submit(state: &mut State, mut form: Form, overwrite: Overwrite) -> Option<Effect> {
    let outcome = match form.purpose {
        Purpose::Rules => Ok(None),
        Purpose::Random(half) => make_random(state, &form, half).map(|()| None),
        Purpose::Plan => take_plan(state, form.value(Label::Moves)).map(|()| None),
        Purpose::Answer => take_answer(state, form.value(Label::Lengths)).map(|()| None),
        Purpose::Open | Purpose::Save { .. } | Purpose::Export(_) | Purpose::Picture => {
            files::request(state, &form, overwrite).map(Some)
        }
    };
    let effect = outcome.map_err(|refusal| form.error = Some(refusal));
    if !matches!(effect, Ok(None)) {
        state.dialog = Some(Dialog::Form(form));
    }
    effect.ok().flatten()
}

fn make_random(state: &mut State, form: &Form, half: Kind) -> Result<(), Refusal> {
    let number = |label| {
        clean(form.value(label))
            .replace(',', "")
            .parse::<u64>()
            .ok()
    };
    let size = number(Label::Size).filter(|size| (1..=MAX_SIZE as u64).contains(size));
    let size =
        size.ok_or_else(|| format!("The size must be 1 to {}.", grouped(MAX_SIZE)))? as usize;
    let seed = number(Label::Seed).ok_or("The seed must be a whole number.")?;
    let (document, parts) = match half {
        Kind::Lock => (
            LockShape::Random
                .generate(size, state.lock.rules, seed)
                .map(Document::from),
            "disc",
        ),
        Kind::Chain => (
            ChainShape::Random.generate(size, seed).map(Document::from),
            "edge",
        ),
    };
    let document = Document {
        layout: state.chain.method,
        ..document.map_err(|error| error.to_string())?
    };
    state.remember();
    state.replace_puzzles(&document);
    state.title = format!(
        "A random {} of {}, seed {seed}",
        half.name(),
        count(size, parts)
    );
    state.note.clear();
    state.source = None;
    Ok(())
}

/// A form's field is one line, so only the column is worth telling.
fn in_field(error: Error) -> Refusal {
    match error.position() {
        Some(place) => format!("Column {}: {}.", place.column, error.reason()),
        None => error.to_string(),
    }
}

fn take_plan(state: &mut State, text: &str) -> Result<(), Refusal> {
    let moves = read_plan(text, &state.lock.lock).map_err(in_field)?;
    if moves.is_empty() {
        return Err("Type at least one move, such as 1-2 -3.".to_owned());
    }
    state.remember();
    state.lock.set_moves(moves);
    state.lock.view = LockView::Yours;
    state.lock.replay.play_from(0);
    Ok(())
}

pub fn take_answer(state: &mut State, text: &str) -> Result<(), Refusal> {
    require_complete(state, Kind::Chain)?;
    let chain = read_lengths(text, &state.chain.written.chain).map_err(in_field)?;
    state.remember();
    state.drop_borrowed_title();
    state.chain.set(&chain);
    state.chain.by_hand = true;
    state.chain.select(chain.first_too_long().unwrap_or(0));
    Ok(())
}
