//! One walk: it takes steps as the window would, and has each judged.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use serde_json::{Value, json};

use super::home::{Files, Home, MARK, PROJECTS, Place, VIEWS, View, name_of};
use super::judge::{self, Finding, Trial};
use super::reuse;
use super::state::State;
use super::step::Step;
use super::steps::{KINDS, Kind, history};
use crate::window::{Window, no_consent};

pub struct Failure {
    pub kind: &'static str,
    pub rule: &'static str,
    pub number: usize,
    seed: u64,
    open: View,
    request: Value,
    outcome: Value,
    difference: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { seed, number, request, outcome, difference, .. } = self;
        writeln!(formatter, "WALK_SEED={seed}, step {number}, in {}", name_of(self.open))?;
        writeln!(formatter, "request: {request}\noutcome: {outcome}\nfound:   {difference}")
    }
}

#[derive(Default)]
pub struct Log {
    pub steps: usize,
    pub saved: BTreeSet<&'static str>,
    pub failures: Vec<Failure>,
}

/// The states on both sides of a history entry.
#[derive(Clone)]
pub struct Past {
    pub before: Rc<State>,
    pub after: Rc<State>,
}

pub struct Walk {
    pub random: fastrand::Rng,
    pub window: Window,
    pub home: Home,
    pub open: View,
    pub state: Rc<State>,
    /// By the id of the entry.
    pub past: HashMap<String, Past>,
    own_files: Files,
    seed: u64,
    prints: bool,
    kind: &'static str,
    request: Value,
    outcome: Value,
    log: Log,
}

impl Walk {
    pub fn new(seed: u64, prints: bool) -> Self {
        let home = Home::new();
        let mut walk = Self {
            random: fastrand::Rng::with_seed(seed),
            window: Window::open(&home.sandbox, &home.sandbox.data(), None),
            state: Rc::new(State::load(&home, home.files().0)),
            home,
            open: None,
            past: HashMap::new(),
            own_files: Files::new(),
            seed,
            prints,
            kind: "",
            request: Value::Null,
            outcome: Value::Null,
            log: Log::default(),
        };
        (0..PROJECTS.len()).for_each(|project| walk.show(Some(project)));
        walk
    }

    /// Deals the kinds like cards, so that even a short walk has them all.
    pub fn run(mut self, steps: usize) -> Log {
        let mut deck: Vec<Kind> = Vec::new();
        while self.log.steps < steps {
            if deck.is_empty() {
                deck = KINDS.to_vec();
                self.random.shuffle(&mut deck);
            }
            let kind = deck.pop().unwrap();
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.advance(kind))) {
                let text = panic.downcast_ref::<&str>().map(|text| text.to_string());
                let text = text.or_else(|| panic.downcast_ref::<String>().cloned());
                self.fail([(judge::PANICKED, text.unwrap_or_default())]);
                break;
            }
        }
        self.log
    }

    fn advance(&mut self, (kind, build): Kind) {
        self.begin(kind);
        if self.one_in(3) {
            let view = self.pick(VIEWS).unwrap();
            self.show(view);
        }
        let Some(step) = build(self) else { return };
        let Some(entry) = self.take(&step).filter(|_| self.one_in(4)) else { return };
        let past = self.past[&entry].clone();
        self.begin("undo_at_once");
        let undo = history::undo_of(self, &entry);
        self.take(&undo);
        if self.outcome["status"] != "proposed" {
            let difference = judge::first_difference(&past.before.files, &self.state.files);
            self.fail(
                difference.map(|difference| (judge::NOT_UNDONE, format!("after {kind}, {difference}"))),
            );
        }
    }

    fn begin(&mut self, kind: &'static str) {
        self.log.steps += 1;
        (self.kind, self.request, self.outcome) = (kind, Value::Null, Value::Null);
    }

    /// Gives the history entry, if it was saved.
    pub fn take(&mut self, step: &Step) -> Option<String> {
        let before = self.state.clone();
        let mut fields = step.fields.clone();
        self.request = json!({ step.call: fields });
        fields["consent"] = no_consent();
        let mut outcome = self.send(step.call, &fields);
        let was_asked = outcome["status"] == "proposed";
        if was_asked && !self.one_in(6) {
            self.expect_untouched(&before);
            fields["consent"]["question"] = outcome["question"].take();
            outcome = self.send(step.call, &fields);
            if outcome["status"] == "proposed" {
                self.fail([(judge::UNTRUE, "a yes was answered with another question".into())]);
            }
        }
        self.print(format_args!("{} -> {}", self.request, self.outcome));
        if outcome["status"] == "saved" {
            self.reload();
            self.log.saved.insert(self.kind);
        } else {
            self.expect_untouched(&before);
        }
        if step.must_work && !outcome["refused"].is_null() {
            self.fail([(judge::REFUSED, "nothing stood in its way".into())]);
        }
        self.fail(reuse::differs_from_afresh(&self.window.app.report()));
        let after = self.state.clone();
        if outcome["status"] == "saved" || outcome["status"] == "unchanged" {
            let (home, open, outcome) = (&self.home, self.open, &outcome);
            self.fail(
                Trial { home, step, open, before: &before, after: &after, outcome, was_asked }.findings(),
            );
        }
        let entry = outcome["entry"].as_str()?.to_owned();
        self.past.insert(entry.clone(), Past { before, after });
        Some(entry)
    }

    fn send(&mut self, call: &str, fields: &Value) -> Value {
        let reply = self.ask(call, fields.clone());
        let told = ["refused", "status", "summary", "cautions", "notes"].into_iter();
        self.outcome = told.filter_map(|field| Some((field, reply.get(field)?.clone()))).collect();
        reply
    }

    /// The reply, or the error under `refused`.
    pub fn ask(&mut self, call: &str, fields: Value) -> Value {
        let reply = self.window.answer(call, fields).unwrap_or_else(|error| json!({ "refused": error }));
        if reply["refused"]["key"] == "error.bad_request" {
            self.fail([(judge::MISUNDERSTOOD, call.to_owned())]);
        }
        if reply.to_string().contains(MARK) {
            self.fail([(judge::STRAYED, format!("{call} replied {reply}"))]);
        }
        reply
    }

    pub fn get(&mut self, call: &str) -> Value {
        self.ask(call, json!({}))
    }

    fn expect_untouched(&mut self, before: &State) {
        self.reload();
        let difference = judge::first_difference(&before.files, &self.state.files);
        self.fail(difference.map(|difference| (judge::WROTE, difference)));
    }

    fn reload(&mut self) {
        let (files, own_files) = self.home.files();
        self.fail(judge::strayed_secret(&self.home, &self.own_files, &own_files));
        self.own_files = own_files;
        if files != self.state.files {
            self.fail(judge::strayed_secret(&self.home, &self.state.files, &files));
            self.state = Rc::new(State::load(&self.home, files));
        }
    }

    /// Lets another program write, and the app notice it as its watcher would.
    pub fn outside(&mut self, write: impl FnOnce(&Home)) {
        let before = self.state.clone();
        write(&self.home);
        self.window.app.catch_up();
        self.reload();
        self.fail(reuse::differs_from_afresh(&self.window.app.report()));
        self.print(format_args!("{:?}", judge::first_difference(&before.files, &self.state.files)));
        let newest = &self.get("history")[0];
        if let Some(id) = newest["id"].as_str() {
            self.past.entry(id.to_owned()).or_insert(Past { before, after: self.state.clone() });
        }
    }

    /// Ends a kind of step that sends no change, and so must leave Fermi's files alone.
    pub fn done(&mut self) -> Option<Step> {
        self.expect_untouched(&self.state.clone());
        self.log.saved.insert(self.kind);
        None
    }

    pub fn show(&mut self, view: View) {
        match view {
            Some(project) => self.window.open_project(&self.home.project(project)),
            None => drop(self.window.call("open_project", json!({ "id": null }))),
        }
        self.open = view;
        self.window.app.catch_up();
    }

    fn print(&self, what: fmt::Arguments) {
        if self.prints {
            println!("{} {} in {}: {what}", self.log.steps, self.kind, name_of(self.open));
        }
    }

    /// Keeps the first finding of each rule.
    fn fail(&mut self, findings: impl IntoIterator<Item = Finding>) {
        for (rule, difference) in findings {
            let Self { kind, seed, open, .. } = *self;
            let (number, request, outcome) = (self.log.steps, self.request.clone(), self.outcome.clone());
            if !self.log.failures.iter().any(|known| known.number == number && known.rule == rule) {
                self.log.failures.push(Failure {
                    kind,
                    rule,
                    number,
                    seed,
                    open,
                    request,
                    outcome,
                    difference,
                });
            }
        }
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    pub fn pick<T>(&mut self, all: impl IntoIterator<Item = T>) -> Option<T> {
        self.random.choice(all.into_iter().collect::<Vec<_>>())
    }

    pub fn pick_from(&mut self, list: &Value) -> Option<Value> {
        self.pick(list.as_array()?).cloned()
    }

    /// A word that no earlier step has used.
    pub fn fresh(&self, start: &str) -> String {
        format!("{start}-{}x", self.log.steps)
    }

    /// One of the layers that the window offers.
    pub fn place(&mut self) -> Place {
        self.pick(Place::seen_from(self.open)).unwrap()
    }

    pub fn other_place(&mut self, than: Place) -> Option<Place> {
        self.pick(Place::seen_from(self.open).into_iter().filter(|place| *place != than))
    }

    /// The place of a listed row, unless it is built in.
    pub fn place_of(&self, row: &Value) -> Option<Place> {
        Place::seen_from(self.open).into_iter().find(|place| row["layer"] == place.layer())
    }
}
