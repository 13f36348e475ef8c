//! Identifying the field or its selection while the window goes on.

use std::sync::Arc;

use anyhow::{Context, Error, bail};
use pocketgrid_core::grid::Area;
use pocketgrid_core::life::Lattice;
use pocketgrid_core::objects::shortened;
use pocketgrid_core::sandbox::heap::{Findings, Inquiry};
use pocketgrid_core::screens::Hint;
use pocketgrid_core::screens::desktop::Desktop;

use super::Editor;
use crate::editor::job::Job;
use crate::editor::report::{Action, Report};

/// A search or its answer, and the cells that it is about.
pub(super) struct Identifying {
    subject: Subject,
    state: State,
}

enum State {
    Searching {
        job: Job<Box<Report>>,
        /// The job ends with the slice in which this is dropped.
        _wanted: Arc<()>,
    },
    Answered(Box<Report>),
}

impl State {
    fn start(mut inquiry: Inquiry) -> Self {
        let wanted = Arc::new(());
        let watch = Arc::downgrade(&wanted);
        let job = Job::start(move || {
            while watch.strong_count() > 0 {
                if let Some(findings) = inquiry.work() {
                    return Ok(Box::new(Report::new(findings)));
                }
            }
            bail!("it was stopped")
        });
        Self::Searching {
            job,
            _wanted: wanted,
        }
    }
}

/// The open game, its count of edits and its selection.
type Subject = (Lattice, u32, Option<Area>);

/// There is none while no cells are in view.
fn subject(app: &Desktop) -> Option<Subject> {
    let lattice = app.lattice().filter(|_| !app.shows_options())?;
    Some((lattice, app.sandbox(lattice).edits(), app.selection()))
}

impl Editor {
    /// Starts, or stops a search that is under way.
    pub(super) fn identify(&mut self) -> anyhow::Result<()> {
        if self.is_searching() {
            self.dismiss_identity();
            return Ok(());
        }
        let app = &mut self.desk.app;
        let selection = app.selection();
        let inquiry = app.edit(|sandbox| sandbox.identify(selection));
        let inquiry = inquiry.transpose().context("cannot identify")?;
        self.identifying = subject(app).zip(inquiry).map(|(subject, inquiry)| {
            let state = State::start(inquiry);
            Identifying { subject, state }
        });
        Ok(())
    }

    /// The app's hints, with the key that identifies or the one that closes the answer.
    pub(crate) fn hints(&self) -> Vec<Hint> {
        let mut hints = self.desk.app.hints().to_vec();
        if self.report().is_some() {
            let escape = hints.iter_mut().filter(|hint| hint.keys == "B");
            escape.for_each(|hint| hint.action = "Close");
        } else if subject(&self.desk.app).is_some() {
            let (keys, action) = ("I", "Identify");
            hints.push(Hint { keys, action });
        }
        hints
    }

    /// Stops the search or closes its answer, and says whether there was either.
    pub(super) fn dismiss_identity(&mut self) -> bool {
        if self.is_searching() {
            self.tell(Findings::stopped().sentence);
        }
        self.identifying.take().is_some()
    }

    /// Drops what would be about other cells, and takes the answer of a search that is done.
    pub(super) fn watch_identity(&mut self) {
        let now = subject(&self.desk.app);
        let current = self.identifying.take().filter(|it| Some(it.subject) == now);
        let Some(Identifying { subject, state }) = current else {
            return;
        };
        let state = match state {
            State::Searching { job, .. } if job.is_done() => job.wait().map(State::Answered),
            state => Ok(state),
        };
        match state {
            Ok(state) => self.identifying = Some(Identifying { subject, state }),
            Err(error) => self.complain(&format!("cannot identify: {error:#}")),
        }
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.identifying.is_some() && self.report().is_none()
    }

    pub(crate) fn report(&self) -> Option<&Report> {
        match &self.identifying.as_ref()?.state {
            State::Answered(report) => Some(report),
            State::Searching { .. } => None,
        }
    }

    /// Does what the mouse asked of the report.
    pub(super) fn act_on_report(&mut self, action: Action) -> anyhow::Result<()> {
        let Some(State::Answered(report)) = self.identifying.as_mut().map(|it| &mut it.state)
        else {
            return Ok(());
        };
        match action {
            Action::Close => self.identifying = None,
            Action::ScrollTo(row) => report.first_row = row,
            Action::Copy(object) => {
                let code = report.code(object).to_owned();
                (self.clipboard.set_clipboard_text(&code))
                    .map_err(Error::msg)
                    .context("cannot copy")?;
                self.tell(format!("Copied {}", shortened(&code)));
                self.copied = code;
            }
        }
        Ok(())
    }
}
