//! The promise: whatever happens, each piece of work is in a file or can be resumed.
//!
//! Every edit types a lock that no other has. A lock is *owed* until the user types
//! over it, undoes it or agrees to drop it, or until the playground is killed just before
//! it is stored. Also, no key may change a byte that a lesson's author wrote.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;

use super::HeadlessApp;
use super::keeping::Home;
use crate::playground::app::Event;
use crate::playground::files::entry;
use crate::playground::work::WorkSnapshot;
use crate::puzzle::{RuleOverrides, from_toml};
use crate::seeded::SeededRng;

const NAMES: [&str; 3] = ["a.toml", "b.toml", LESSON];
const LESSON: &str = "lesson.toml";
const BY_HAND: &str = "version = 2
[[page]] # mine
note = 'Words.'
lock = { current = '00', target = '42' }
[[page]]
lock = { current = '1', target = '2' }
";
/// The locks that this test types have this many discs, which tells them apart from all others.
const DISCS: usize = 6;

type Locks = BTreeSet<String>;

struct World {
    home: Home,
    rng: SeededRng,
    playgrounds: [HeadlessApp; 2],
    /// For each playground, the locks that it was given since its store was last written.
    unkept: [Locks; 2],
    owed: Locks,
    locks_made: usize,
    is_store_broken: bool,
    /// The lesson as its author last saved it, and as their editor has it.
    authored: String,
    buffer: String,
}

fn locks_in(snapshot: &WorkSnapshot) -> Locks {
    let rows = snapshot.work.pages.iter().map(|page| page.lock.rows[0].to_string());
    rows.filter(|row| row.len() == DISCS).collect()
}

fn locks_in_text(text: &str) -> Locks {
    let pages = from_toml(text, RuleOverrides::default()).unwrap_or_default();
    let rows = pages.into_iter().filter_map(|page| page.lock);
    let rows = rows.map(|lock| crate::lock::notation::write_row(lock.current()));
    rows.filter(|row| row.len() == DISCS).collect()
}

impl World {
    fn new(seed: u64) -> Self {
        let home = Home::new();
        home.put_file(LESSON, BY_HAND);
        Self {
            authored: BY_HAND.to_owned(),
            buffer: BY_HAND.to_owned(),
            playgrounds: [home.plain(), home.plain()],
            home,
            rng: SeededRng::new(seed),
            unkept: Default::default(),
            owed: Locks::new(),
            locks_made: 0,
            is_store_broken: false,
        }
    }

    fn new_lock(&mut self) -> String {
        self.locks_made += 1;
        format!("{:0DISCS$}", self.locks_made)
    }

    fn name(&mut self) -> &'static str {
        NAMES[self.rng.below(NAMES.len())]
    }

    fn file(&self, name: &str) -> Option<String> {
        self.home.files().into_iter().find(|(path, _)| path.ends_with(name)).map(|(_, text)| text)
    }

    fn step(&mut self) {
        let which = self.rng.below(2);
        match self.rng.below(27) {
            0..5 => self.type_a_lock(which),
            5..7 => self.paste_a_lesson(which),
            7 => _ = self.playgrounds[which].press(["PageUp", "PageDown"][self.rng.below(2)]),
            8..11 => self.save(which),
            11 => {
                let name = self.name();
                self.playgrounds[which].press(&format!("Ctrl-O {name} Enter"));
            }
            12 => {
                if !self.playgrounds[which].press("Ctrl-R").state().dialogs().is_empty() {
                    self.playgrounds[which].press("Down Enter");
                }
            }
            13 => self.quit(which),
            14 => self.kill(which),
            15 => self.break_or_fix_the_store(),
            16 => {
                let refusal = self.rng.chance(30).then_some(ErrorKind::StorageFull);
                self.playgrounds[which].disk.refusal = refusal;
            }
            17 => self.edit_elsewhere(),
            18..20 => self.capture(which),
            20..22 => self.undo_or_redo(which),
            22 => self.save_the_buffer(),
            23 => self.buffer = self.file(LESSON).unwrap(),
            24 => self.open_the_lesson_with_a_flag(which),
            _ => self.let_time_pass(which),
        }
        while !self.playgrounds[which].state().dialogs().is_empty() {
            self.playgrounds[which].press("Esc");
        }
    }

    /// The user means to lose this page's lock, unless another page has it too.
    fn release_this_page(&mut self, which: usize) {
        let state = self.playgrounds[which].state();
        let lock = &state.lock().rows[0];
        if state.workspace.work().pages.iter().filter(|page| page.lock.rows[0] == *lock).count()
            == 1
        {
            self.owed.remove(&**lock);
        }
    }

    fn type_a_lock(&mut self, which: usize) {
        self.release_this_page(which);
        let lock = self.new_lock();
        self.playgrounds[which].paste(&format!("{lock} -> 000000"));
        assert_eq!(self.playgrounds[which].inputs()[0], lock);
        self.owed.insert(lock.clone());
        self.unkept[which].insert(lock);
    }

    fn paste_a_lesson(&mut self, which: usize) {
        let locks = [self.new_lock(), self.new_lock()];
        self.playgrounds[which].paste(&format!("{} -> 000000\n{} -> 000000", locks[0], locks[1]));
        self.owed.extend(locks.clone());
        self.unkept[which].extend(locks);
    }

    fn save(&mut self, which: usize) {
        let name = if self.rng.chance(50) { self.name() } else { "" };
        let pages = if self.rng.chance(30) { "Down Down Down Right " } else { "" };
        let before = self.home.files();
        let playground = &mut self.playgrounds[which];
        if playground.press(&format!("Ctrl-S {name} {pages}Enter")).has("Replace it")
            && self.rng.chance(40)
        {
            playground.press("y");
            let after = self.home.files();
            for (_, replaced) in before.iter().filter(|file| !after.contains(file)) {
                self.owed = &self.owed - &locks_in_text(replaced);
            }
        }
    }

    fn capture(&mut self, which: usize) {
        self.playgrounds[which].capture();
    }

    fn undo_or_redo(&mut self, which: usize) {
        let playground = &mut self.playgrounds[which];
        let before = playground.state().workspace.snapshot();
        let after =
            playground.press(["Ctrl-X", "Ctrl-Y"][self.rng.below(2)]).state().workspace.snapshot();
        if before.work.id == after.work.id {
            self.owed = &self.owed - &(&locks_in(&before) - &locks_in(&after));
        }
        self.unkept[which].extend(&locks_in(&after) - &locks_in(&before));
    }

    /// The author's editor may not have seen the pages that were captured since it read the file.
    fn save_the_buffer(&mut self) {
        self.buffer = self.buffer.replacen("Words", "Words and words", 1);
        self.authored = self.buffer.clone();
        self.home.put_file(LESSON, &self.buffer);
    }

    fn open_the_lesson_with_a_flag(&mut self, which: usize) {
        self.kill(which);
        let flags = RuleOverrides { span: Some(1), ..RuleOverrides::default() };
        self.playgrounds[which] = self.home.open_under(flags, &[LESSON]);
    }

    /// Changes one lock in a file, as another program would. The old lock may then be lost.
    fn edit_elsewhere(&mut self) {
        let name = NAMES[self.rng.below(2)];
        let Some(text) = self.file(name) else { return };
        let Some(old) = locks_in_text(&text).pop_first() else { return };
        let new = self.new_lock();
        self.home.put_file(name, &text.replace(&format!("\"{old}\""), &format!("\"{new}\"")));
        self.owed.remove(&old);
    }

    fn let_time_pass(&mut self, which: usize) {
        for name in NAMES {
            self.playgrounds[which].send(Event::FileChanged(name.into())).finish_work();
        }
        if self.playgrounds[which].disk.store.flush().is_ok() {
            self.unkept[which].clear();
        }
    }

    fn break_or_fix_the_store(&mut self) {
        let folder = self.home.store_folder();
        let aside = folder.with_extension("aside");
        if self.is_store_broken {
            fs::remove_file(&folder).unwrap();
            fs::rename(aside, folder).unwrap();
        } else {
            fs::create_dir_all(&folder).unwrap();
            fs::rename(&folder, aside).unwrap();
            fs::write(folder, "").unwrap();
        }
        self.is_store_broken = !self.is_store_broken;
    }

    fn quit(&mut self, which: usize) {
        let playground = &mut self.playgrounds[which];
        let on_screen = locks_in(&playground.state().workspace.snapshot());
        if !playground.press("Ctrl-P quit Enter").has_quit {
            assert!(self.is_store_broken && playground.has("Quit and lose it"));
            return self.kill(which);
        }
        let exit_message = playground.exit_message();
        self.unkept[which].clear();
        self.playgrounds[which] = super::small();
        let Some((_, name)) = exit_message.split_once("--resume ") else {
            return self.playgrounds[which] = self.home.plain();
        };
        let mut again = self.home.resume(name.lines().next());
        assert_eq!(locks_in(&again.state().workspace.snapshot()), on_screen, "{}", again.text());
        self.playgrounds[which] = again;
    }

    fn kill(&mut self, which: usize) {
        self.owed = &self.owed - &std::mem::take(&mut self.unkept[which]);
        self.playgrounds[which] = super::small();
        self.playgrounds[which] =
            if self.rng.chance(60) { self.home.resume(None) } else { self.home.plain() };
    }

    /// Checks that every lock could still be found if both playgrounds were killed now.
    fn check(&self, seed: u64, step: usize) {
        let mut found: Locks = self.unkept.iter().flatten().cloned().collect();
        for (_, text) in self.home.files() {
            found.extend(locks_in_text(&text));
        }
        for entry in self.home.store().entries() {
            found.extend(locks_in(&entry::read(&entry.text().unwrap()).unwrap()));
        }
        let lost = &self.owed - &found;
        assert!(lost.is_empty(), "seed {seed}, step {step}: {lost:?}");
    }
}

#[test]
fn each_piece_of_work_is_in_a_file_or_can_be_resumed() {
    let seeds = std::env::var("LOCKCHAIN_TEST_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let mut owed = 0;
    for seed in 0..seeds {
        let mut world = World::new(seed);
        for step in 0..120 {
            world.step();
            assert!(
                world.file(LESSON).unwrap().starts_with(&world.authored),
                "seed {seed}, step {step}"
            );
            if !world.is_store_broken {
                world.check(seed, step);
            }
        }
        owed += world.owed.len();
    }
    assert!(owed as u64 > 3 * seeds, "the test has stopped making work: {owed}");
}
