//! The module of the Life and Trilife pages: the core's [`Sandbox`], behind [`Request`]s.

mod files;
mod findings;
mod floating;
mod keeping;
mod report;
mod request;

use pocketgrid_core::life::Lattice;
use pocketgrid_core::pattern;
use pocketgrid_core::plane::Area;
use pocketgrid_core::sandbox::Sandbox;
use pocketgrid_core::sandbox::heap::{Drawing, Findings, Heap, Inquiry, Part};
use pocketgrid_core::world::Format;

use crate::message::{Refusal, Reply, Service};
use findings::Answer;
use floating::Floating;
use request::{Block, FileKind, Grid, Request};

/// What a world may take. A phone ends a tab that takes much more, without a word.
const MEMORY: usize = 512 << 20;

pub(crate) struct Field {
    sandbox: Sandbox<Heap>,
    /// Those of the latest save.
    parts: Vec<Part>,
    /// What has left the history, until the page has it.
    drawings: Vec<Drawing>,
    floating: Option<Floating>,
    /// Counts the changes to `floating`, so that the page is sent a frame for each.
    floating_moves: u32,
    inquiry: Option<Inquiry>,
    /// What the last inquiry found, until the page is told.
    identity: Option<Answer>,
}

impl Default for Field {
    fn default() -> Self {
        Self {
            sandbox: Sandbox::new(Lattice::Square, 0),
            parts: Vec::new(),
            drawings: Vec::new(),
            floating: None,
            floating_moves: 0,
            inquiry: None,
            identity: None,
        }
    }
}

impl Service for Field {
    type Request = Request;

    fn serve(&mut self, request: Request, file: &[u8]) -> Result<Reply, Refusal> {
        let edits = self.sandbox.edits();
        let reply = self.dispatch(request, file);
        if self.sandbox.edits() != edits {
            self.forget_identity();
        }
        reply
    }
}

impl Field {
    fn dispatch(&mut self, request: Request, file: &[u8]) -> Result<Reply, Refusal> {
        let sandbox = &mut self.sandbox;
        let lattice = sandbox.lattice();
        match request {
            Request::Start { lattice, seed } => {
                self.sandbox = Sandbox::new(lattice.into(), seed);
                self.sandbox.set_memory_limit(MEMORY);
            }
            Request::Begin(grid) => {
                self.fill(grid)?;
                self.sandbox.forget_history();
            }
            Request::Restore(parts) => self.restore(&parts, file)?,
            Request::Migrate(old) => {
                let world = files::read_old(&old, file, lattice)?;
                sandbox.restore_run(None, world, false, old.soup);
            }
            Request::MigrateRun {
                start_length,
                can_step_back,
                soup,
            } => {
                let (start, world) = file.split_at(start_length.min(file.len()));
                let start = (!start.is_empty()).then(|| files::read_own(start, lattice));
                let world = files::read_own(world, lattice)?;
                sandbox.restore_run(start.transpose()?, world, !can_step_back, soup);
            }
            Request::Settings {
                speed,
                density,
                refill,
            } => {
                let settings = &mut sandbox.settings;
                (settings.speed, settings.density, settings.refill) = (speed, density, refill);
            }

            Request::Work(elapsed) => return Ok(Reply::value(self.work(elapsed))),
            Request::Run => sandbox.set_running(true),
            Request::Toggle => {
                sandbox.set_running(!sandbox.is_running() && sandbox.goal().is_none());
            }
            Request::Step => sandbox.step(),
            Request::StepBack => _ = sandbox.step_back(),
            Request::GoTo(tick) => sandbox.go_to(pocketgrid_io::parse_ticks(&tick)?)?,
            Request::Reset => _ = sandbox.reset(),
            Request::Undo => _ = sandbox.undo(),
            Request::Redo => _ = sandbox.redo(),

            Request::Paint { cells, alive } => {
                cells
                    .into_iter()
                    .for_each(|cell| sandbox.paint(cell, alive));
            }
            Request::EndStroke => sandbox.end_stroke(),
            Request::CancelStroke => sandbox.cancel_stroke(),
            Request::Erase(block) => sandbox.erase(block.into())?,
            Request::Clear => sandbox.clear(),
            Request::Fill(grid) => self.fill(grid)?,
            Request::Pattern(name) => {
                let mut patterns = pattern::library(lattice);
                let pattern = patterns.find(|pattern| pattern.name() == name);
                sandbox.place(pattern.ok_or("no built-in pattern has that name")?)?;
            }
            Request::Open(name) => {
                let (mut world, warnings) = files::read(file, lattice, None)?;
                match name {
                    Some(name) => {
                        if world.about.name.is_empty() {
                            world.about.name = name;
                        }
                        sandbox.load(world);
                    }
                    None => sandbox.paste_alone(world),
                }
                return Ok(Reply::value(warnings));
            }
            Request::Rule(spelling) => self.set_rule(&spelling)?,
            Request::Edges(edges) => sandbox.set_edges(edges)?,
            Request::Grid(grid) => sandbox.set_grid(Some(grid.into()))?,

            Request::Float(middle) => {
                let (floating, warnings) = Floating::read(file, sandbox.rule(), middle)?;
                *self.floating() = Some(floating);
                return Ok(Reply::value(warnings));
            }
            Request::MoveFloating(middle) => {
                self.floating().iter_mut().for_each(|it| it.middle = middle);
            }
            Request::Turn => self.floating().iter_mut().try_for_each(Floating::turn)?,
            Request::Flip => self.floating().iter_mut().try_for_each(Floating::flip)?,
            Request::Place => {
                self.floating.iter().try_for_each(|it| it.place(sandbox))?;
                *self.floating() = None;
            }
            Request::PlaceAlone => {
                if let Some(floating) = self.floating().take() {
                    self.sandbox.paste_alone(floating.into_world());
                }
            }
            Request::Discard => *self.floating() = None,

            Request::Status => return Ok(self.status()),
            Request::Edits => return Ok(Reply::value(sandbox.edits())),
            Request::IsRunning => return Ok(Reply::value(sandbox.is_running())),
            Request::Describe => return Ok(report::description(sandbox.world())),
            Request::Bounds => return Ok(Reply::value(sandbox.bounds().map(Block::from))),
            Request::Cells(window) => {
                return report::dots(Reply::done(), window, |left, top, dots| {
                    sandbox.world().sample(left, top, window.shrink, dots);
                });
            }
            Request::Floating(window) => {
                if let Some(floating) = &self.floating {
                    return floating.dots(window);
                }
            }
            Request::Presets => return Ok(report::presets(lattice)),
            Request::Patterns => return report::patterns(lattice),
            Request::Identify(selection) => self.identify(selection)?,
            Request::ForgetIdentity => self.forget_identity(),

            Request::Copy(selection) => {
                let clip = sandbox.copy(selection.map_or(Area::ALL, Area::from))?;
                return files::write_clip(&clip);
            }
            Request::Save(FileKind::Rle) => return files::write(sandbox.world(), Format::Rle),
            Request::Save(FileKind::Mc) => return files::write(sandbox.world(), Format::Macrocell),
            Request::SaveCompactly => return files::write_compactly(sandbox.world()),

            Request::Keep => return Ok(self.keep()),
            Request::Part(id) => return self.part(id),
            Request::Shelve => return self.shelve(),
        }
        Ok(Reply::done())
    }

    /// What floats, in order to change it.
    fn floating(&mut self) -> &mut Option<Floating> {
        self.floating_moves = self.floating_moves.wrapping_add(1);
        &mut self.floating
    }

    fn fill(&mut self, grid: Grid) -> Result<(), Refusal> {
        self.sandbox.settings.edges = grid.edges;
        Ok(self.sandbox.fill(grid.width, grid.height)?)
    }

    /// Takes a rule as files spell it, so that `B3/S23:T30,20` also sets the field. With no
    /// grid, the world keeps its own.
    fn set_rule(&mut self, spelling: &str) -> Result<(), Refusal> {
        let (rule, boundary) = pattern::parse_any_rule(spelling)?;
        let boundary = if spelling.contains(':') {
            boundary
        } else {
            self.sandbox.boundary()
        };
        files::admit(rule, self.sandbox.lattice())?;
        Ok(self.sandbox.set_rule_and_grid(rule, boundary)?)
    }

    fn identify(&mut self, selection: Option<Block>) -> Result<(), Refusal> {
        match self.inquiry.take() {
            Some(_) => self.identity = Some(Findings::stopped().into()),
            None => {
                self.inquiry = Some(self.sandbox.identify(selection.map(Area::from))?);
                self.identity = Some(Findings::waiting().into());
            }
        }
        Ok(())
    }

    /// Takes back an answer that would be about other cells.
    fn forget_identity(&mut self) {
        (self.inquiry, self.identity) = (None, Some(Answer::default()));
    }

    fn work(&mut self, elapsed: u32) -> Option<u32> {
        self.sandbox.pass(elapsed);
        let wait = self.sandbox.work();
        let Some(inquiry) = &mut self.inquiry else {
            return wait;
        };
        let Some(findings) = inquiry.work() else {
            return Some(0);
        };
        (self.inquiry, self.identity) = (None, Some(findings.into()));
        wait
    }
}
