//! A whole scenario: its header and its steps.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::board::{BoardSetup, Difficulty};
use super::bot::BotStep;
use super::library::LibraryStep;
use super::practice::PracticeSetup;
use super::step::clause_id;
use super::wire::{Actors, WireCheck, WireSetup, WireStep};
use super::{Action, Document, Expected, Family, Mark, Node, Problem, Step, values};
use crate::input::InputError;
use crate::rules::{self, DiceRevision, Game, Referee, Setup, TimeControl};
use crate::spec::{ClauseId, Field, Role, Spec};

const FORMAT: u32 = 1;
const MAX_STEPS: usize = 100_000;
pub(super) const KEYS: &[&str] = &[
    "format", "name", "game", "covers", "clock", "start", "revision", "board", "server", "practice", "steps",
    "protocol", "actors", "mock", "slow",
];

#[derive(Debug, Clone)]
pub struct Scenario {
    pub name: String,
    pub setup: Setup,
    pub control: TimeControl,
    pub covers: Vec<ClauseId>,
    pub board: Option<BoardSetup>,
    pub server: Option<WireSetup>,
    pub practice: Option<PracticeSetup>,
    /// The protocol that it is written for, if it names one or covers a clause of one.
    pub protocol: Option<Spec>,
    pub actors: Option<Actors>,
    /// Settings of that protocol's mock, which the protocol reads.
    pub mock: Node,
    /// Whether it takes minutes of real time, and so needs `--slow`.
    pub is_slow: bool,
    pub steps: Vec<Step>,
    /// The place of `start`, or else of `game`: where a divergence before the first step lies.
    pub opening: Mark,
    /// The headers that only some targets read, as written.
    headers: Vec<(&'static str, Node)>,
    document: Arc<Document>,
}

impl Scenario {
    /// An untimed scenario with no steps yet, for importers and generators to fill.
    pub fn new(name: impl Into<String>, setup: Setup) -> Self {
        Self {
            name: name.into(),
            setup,
            control: TimeControl::Unlimited,
            covers: Vec::new(),
            board: None,
            server: None,
            practice: None,
            protocol: None,
            actors: None,
            mock: Node::NULL,
            is_slow: false,
            steps: Vec::new(),
            opening: Mark::NONE,
            headers: Vec::new(),
            document: Arc::default(),
        }
    }

    pub fn read(document: Document) -> Result<Self, InputError> {
        let stem = Path::new(document.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let scenario = document.read(|root| Self::from_root(&root, stem))?;
        Ok(Self { document: Arc::new(document), ..scenario })
    }

    fn from_root(root: &Node, default_name: String) -> Result<Self, Problem> {
        if !root.is_map() {
            return Err(root.mismatch("a scenario, with `name`, `game` and `steps`"));
        }
        let fields = root.fields(KEYS)?;
        fields.check_format(FORMAT)?;
        let game = fields.require("game")?.choice("game", &Game::ALL.map(|game| (game.name(), game)))?;
        let mut setup = fields.read("start", |start| read_start(start, game))?.unwrap_or(Setup::initial(game));
        let revisions = DiceRevision::ALL.map(|revision| (revision.name(), revision));
        setup.revision = fields.read("revision", |node| node.choice("revision", &revisions))?.unwrap_or_default();
        let steps = fields.require("steps")?;
        if !steps.is_list() {
            return Err(steps.mismatch("a list of steps").hint("start each step with `- `"));
        }
        let covers: Vec<ClauseId> =
            fields.read("covers", |node| node.items().iter().map(clause_id).collect())?.unwrap_or_default();
        let read_protocol =
            |node: &Node| node.choice("protocol", &Vec::from_iter(Spec::protocols().map(|spec| (spec.name(), spec))));
        let covered = Spec::protocols().find(|spec| covers.iter().any(|&clause| spec.has(clause)));
        let (actors, steps) = (fields.read("actors", Actors::read)?, read_steps(steps.items(), game)?);
        steps.iter().try_for_each(|step| check_sender(step, actors.as_ref()))?;
        Ok(Self {
            actors,
            steps,
            protocol: fields.read("protocol", read_protocol)?.or(covered),
            mock: fields.get("mock").cloned().unwrap_or(Node::NULL),
            is_slow: fields.read("slow", Node::flag)?.unwrap_or_default(),
            opening: fields.get("start").or(fields.get("game")).map_or(Mark::NONE, |node| node.at),
            control: fields.read("clock", values::time_control)?.unwrap_or_default(),
            covers,
            board: fields.read("board", BoardSetup::read)?,
            server: fields.read("server", WireSetup::read)?,
            practice: fields.read("practice", PracticeSetup::read)?,
            headers: ["protocol", "actors", "slow", "mock", "board", "server", "practice"]
                .into_iter()
                .filter_map(|key| Some((key, fields.get(key)?.clone())))
                .collect(),
            ..Self::new(fields.read("name", Node::text)?.map_or(default_name, |name| name.trim().to_owned()), setup)
        })
    }

    /// The same on a board, in a game against the AI.
    pub fn against_ai(mut self, level: Difficulty) -> Self {
        self.board = Some(BoardSetup::Ai(level));
        self.headers.push(("board", Node::from_text(level.name())));
        self
    }

    pub fn game(&self) -> Game {
        self.setup.game
    }

    /// The file that it was read from. A generated scenario has an empty one.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The reference before the first step.
    pub fn referee(&self) -> Result<Referee, InputError> {
        Referee::new(&self.setup, self.control)
            .map_err(|error| InputError::new(error.to_string()).in_file(self.document.name()))
    }

    /// Whether it starts where real servers and boards do.
    pub fn starts_at_initial_position(&self) -> bool {
        let initial = self.game().initial_fen();
        let same = |fen: &str| fen == initial || rules::open(&self.setup).is_ok_and(|rules| rules.fen() == initial);
        self.setup.fen.as_deref().is_none_or(same) && self.setup.charge.unwrap_or_default() == [0; 4]
    }

    /// The families of its headers and steps, each of which a target must understand to perform it.
    pub fn families(&self) -> impl Iterator<Item = Family> {
        let headers = [
            self.board.as_ref().map(|_| Family::Board),
            self.server.as_ref().map(|_| Family::Wire),
            self.actors.as_ref().map(|_| Family::Wire),
            self.practice.as_ref().map(|_| Family::Practice),
        ];
        headers.into_iter().flatten().chain(self.steps.iter().filter_map(|step| step.action.family()))
    }

    /// On a server, whether a game starts before the first step.
    pub fn has_players(&self) -> bool {
        self.actors.as_ref().is_none_or(|actors| actors.has_players)
    }

    pub fn injects_faults(&self) -> bool {
        let injects = |step: &Step| matches!(step.action, Action::Wire(WireStep::Fault(_)));
        self.server.iter().any(|header| !header.faults.is_empty()) || self.steps.iter().any(injects)
    }

    /// All that it expects of a server's answers.
    pub fn wire_checks(&self) -> impl Iterator<Item = &WireCheck> {
        let all =
            self.steps.iter().flat_map(|step| if let Action::Expect(all) = &step.action { &all[..] } else { &[] });
        all.filter_map(|it| if let Expected::Wire(expected) = &it.what { Some(&expected.check) } else { None })
    }

    /// Whether a bot, and not the script, chooses one side's moves.
    pub fn is_for_bot(&self) -> bool {
        let is_clients = |clause: &ClauseId| clause.binds(Role::Client) && !clause.binds(Role::Server);
        self.families().any(|family| family == Family::Bot) || self.covers.first().is_some_and(is_clients)
    }

    /// In a scenario for a bot, whether the opponent makes the first move.
    pub fn opponent_opens(&self) -> bool {
        let is_opponents = |step: &Step| matches!(step.action, Action::Play(_) | Action::Bot(BotStep::OpponentMoves));
        let mut before_bots =
            self.steps.iter().take_while(|step| !matches!(step.action, Action::Bot(BotStep::Moves(1..))));
        before_bots.any(is_opponents)
    }

    /// The first covered clause that `field` is evidence for: the one that a wrong `expect` breaks.
    pub fn clause_for(&self, field: Field) -> Option<ClauseId> {
        self.covers.iter().copied().find(|clause| clause.evidence.contains(&field))
    }

    /// The same header with other steps.
    pub fn with_steps(&self, steps: Vec<Step>) -> Self {
        Self {
            control: self.control,
            covers: self.covers.clone(),
            board: self.board,
            server: self.server.clone(),
            practice: self.practice.clone(),
            protocol: self.protocol,
            actors: self.actors.clone(),
            mock: self.mock.clone(),
            is_slow: self.is_slow,
            steps,
            headers: self.headers.clone(),
            ..Self::new(&self.name, self.setup.clone())
        }
    }
}

fn read_steps(nodes: &[Node], game: Game) -> Result<Vec<Step>, Problem> {
    let (mut steps, mut length) = (Vec::with_capacity(nodes.len()), 0);
    for node in nodes {
        let step = Step::read(node, game)?;
        length += match &step.action {
            Action::Play(line) => values::moves_of(line, game).count(),
            Action::Reject { moves, .. } | Action::Library(LibraryStep::Validate { fens: moves, .. }) => moves.len(),
            _ => 1,
        };
        if length > MAX_STEPS {
            return Err(node.problem(format!("the scenario is past the limit of {MAX_STEPS} steps or moves")));
        }
        steps.push(step);
    }
    Ok(steps)
}

fn check_sender(step: &Step, actors: Option<&Actors>) -> Result<(), Problem> {
    let Action::Wire(WireStep::Request(request) | WireStep::Finally(request)) = &step.action else { return Ok(()) };
    request.sender.unknown_among(actors).map_or(Ok(()), |(cause, hint)| Err(step.at.problem(cause).hint(hint)))
}

/// Reads `{fen: …, charge: …}`, or a FEN alone.
fn read_start(node: &Node, game: Game) -> Result<Setup, Problem> {
    let (fen, charge) = if node.is_map() {
        let fields = node.fields(&["fen", "charge"])?;
        (fields.get("fen"), fields.get("charge"))
    } else {
        (Some(node), None)
    };
    let setup = Setup {
        fen: fen.map(Node::text).transpose()?.map(|fen| fen.trim().to_owned()),
        charge: charge.map(values::charge).transpose()?,
        ..Setup::initial(game)
    };
    match rules::open(&setup) {
        Ok(_) => Ok(setup),
        Err(error) => Err(fen.unwrap_or(node).problem(format!("not a position of {game}: {error}"))),
    }
}

/// The scenario as a YAML file.
impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "name: {}\ngame: {}", Node::from_text(&self.name), self.game())?;
        if self.setup.revision == DiceRevision::Earlier {
            writeln!(f, "revision: earlier")?;
        }
        if !self.covers.is_empty() {
            writeln!(f, "covers: [{}]", self.covers.iter().map(|clause| clause.id).collect::<Vec<_>>().join(", "))?;
        }
        if self.control != TimeControl::Unlimited {
            writeln!(f, "clock: {}", self.control)?;
        }
        let fen = self.setup.fen.as_ref().map(|fen| ("fen", Node::from_text(fen)));
        let charge = self.setup.charge.map(|charge| ("charge", Node::from_list(charge.map(Node::from_text))));
        if fen.is_some() || charge.is_some() {
            writeln!(f, "start: {}", Node::from_map(fen.into_iter().chain(charge)))?;
        }
        self.headers.iter().try_for_each(|(key, value)| writeln!(f, "{key}: {value}"))?;
        writeln!(f, "steps:{}", if self.steps.is_empty() { " []" } else { "" })?;
        self.steps.iter().try_for_each(|step| step.write(f))
    }
}
