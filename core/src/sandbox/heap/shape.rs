//! Moving the cells to a field of another size or with other edges, or to the plane.

use super::Heap;
use crate::draw;
use crate::grid::{Area, MAX_SIDE};
use crate::life::{self, AnyRule, Edges, Lattice};
use crate::pattern::Boundary;
use crate::sandbox::step::{Origin, Step};
use crate::sandbox::{Cell, Error, Notice, Sandbox, field};
use crate::world::{Space, World};

/// The cells left free on each side of a pattern that comes off the plane.
const MARGIN: u64 = 16;

impl Sandbox<Heap> {
    /// Moves the cells to the middle of a field of this size, or with `None` to the plane. If some
    /// do not fit they are left out, with [`Notice::Trimmed`].
    ///
    /// ```
    /// # use pocketgrid_core::{life::{Edges, Lattice}, pattern::Boundary, sandbox::Sandbox};
    /// let mut sandbox = Sandbox::new(Lattice::Square, 1);
    /// (0..3).for_each(|x| sandbox.paint((x + 1_000_000, 0), true));
    /// sandbox.set_grid(Some(Boundary::new(9, 9, Edges::Torus)))?;
    /// assert!(sandbox.field().unwrap().cells().eq([(3, 4), (4, 4), (5, 4)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the field is too large, or would be a torus of triangles with an odd side.
    pub fn set_grid(&mut self, boundary: Option<Boundary>) -> Result<(), Error> {
        if boundary == self.boundary() {
            return Ok(());
        }
        self.move_cells(self.rule(), boundary)
    }

    /// Takes a rule as [it is typed](crate::pattern::parse_any_rule), in one step of undo. With no
    /// `grid`, the cells go to the plane.
    ///
    /// # Errors
    /// Those of [`set_rule`](Self::set_rule) and [`set_grid`](Self::set_grid).
    pub fn set_rule_and_grid(
        &mut self,
        rule: AnyRule,
        grid: Option<Boundary>,
    ) -> Result<(), Error> {
        if grid == self.boundary() || rule.lattice() != self.lattice() {
            return self.set_rule(rule);
        }
        self.move_cells(rule, grid)
    }

    fn move_cells(&mut self, rule: AnyRule, boundary: Option<Boundary>) -> Result<(), Error> {
        let heap = &self.store;
        let from = heap.size();
        let mut world = heap.moved(from, (0, 0), rule, boundary)?;
        let is_whole = |world: &World| world.population() == heap.world.population();
        if self.origin != Origin::SOUP && !is_whole(&world) {
            let mut nudged = nudges(boundary).map(|nudge| heap.moved(from, nudge, rule, boundary));
            match nudged.find(|world| world.as_ref().is_ok_and(is_whole)) {
                Some(whole) => world = whole?,
                None => self.notice = Some(Notice::Trimmed),
            }
        }
        self.move_to(world);
        Ok(())
    }

    /// Changes the edges, or with `None` moves the cells to the plane.
    ///
    /// A soup may lose the cells outside a hexagon, but a drawing never does: the field grows to
    /// hold it. From the plane, the field is large enough for all live cells.
    ///
    /// # Errors
    /// If no field can hold the cells within those edges.
    pub fn set_edges(&mut self, edges: Option<Edges>) -> Result<(), Error> {
        let Some(edges) = edges else {
            return self.set_grid(None);
        };
        let (rule, is_soup) = (self.rule(), self.origin == Origin::SOUP);
        let in_place = self.field().is_some_and(|cells| {
            life::check_torus(cells.width(), cells.height(), rule.lattice(), edges).is_ok()
                && (is_soup || field::is_within(cells, edges))
        });
        if !in_place {
            let (revision, heap) = (self.revision, &self.store);
            let world = heap.enclosed(edges, heap.left_room == Some(revision))?;
            self.move_to(world);
        } else if self
            .boundary()
            .is_some_and(|boundary| boundary.edges != edges)
        {
            self.change(Step::Edit, |space| match space {
                Space::Field(field) => Ok(field.set_rules(rule, edges)?),
                Space::Plane(_) => Ok(()),
            })?;
        }
        self.settings.edges = edges;
        Ok(())
    }

    fn move_to(&mut self, world: World) {
        let edges = world.boundary().map(|boundary| boundary.edges);
        let is_cut = world.population() < self.world().population();
        let step = if is_cut { Step::Cut } else { Step::Edit };
        self.store.replace(world, step, self.origin);
        self.stroke = None;
        self.origin.is_soup &= edges.is_some();
        self.settings.edges = edges.unwrap_or(self.settings.edges);
        self.changed();
        self.store.left_room = edges.is_none().then_some(self.revision);
    }
}

impl Heap {
    fn size(&self) -> Option<(u32, u32)> {
        (self.world.boundary()).map(|field| (field.width, field.height))
    }

    /// The world within other bounds, and `nudge` from its best place there. `from` is the size of
    /// the field that it is on, or just left.
    fn moved(
        &self,
        from: Option<(u32, u32)>,
        nudge: Cell,
        rule: AnyRule,
        boundary: Option<Boundary>,
    ) -> Result<World, Error> {
        let mut world = self.empty_world(rule, boundary)?;
        match (&mut world.space, &self.world.space) {
            (Space::Field(field), _) => {
                let (left, top) = self.corner_for(from, (field.width(), field.height()));
                field.edit(|cells| self.world.sample(left + nudge.0, top + nudge.1, 0, cells));
            }
            (Space::Plane(plane), Space::Field(field)) => plane.paste(field.grid(), 0, 0)?,
            (Space::Plane(_), Space::Plane(_)) => {}
        }
        world.set_tick(self.world.tick());
        world.about = self.world.about.clone();
        Ok(world)
    }

    /// The world within these edges, on a field that is large enough for every live cell.
    /// Cells that have only just come to the plane go back to the field that they left.
    fn enclosed(&self, edges: Edges, just_left: bool) -> Result<World, Error> {
        let from = self.size().or(just_left.then_some(self.room));
        let even = edges == Edges::Torus && self.world.rule().lattice() == Lattice::Triangle;
        let (mut width, mut height) = match (from, self.world.bounds()) {
            (Some((width, height)), _) => (width.into(), height.into()),
            (None, bounds) => {
                let (width, height) = bounds.map_or((0, 0), |area| (area.width(), area.height()));
                let side = |live: u64, room: u32| (live + 2 * MARGIN).max(room.into());
                (side(width, self.room.0), side(height, self.room.1))
            }
        };
        loop {
            if even {
                (width, height) = (width + width % 2, height + height % 2);
            }
            if width.max(height) > MAX_SIDE.into() {
                return Err(Error::TooLarge { width, height });
            }
            let world = self.moved(
                from,
                (0, 0),
                self.world.rule(),
                Some(Boundary::new(width as u32, height as u32, edges)),
            )?;
            if world.population() == self.world.population() {
                return Ok(world);
            }
            // A hexagon needs twice as many columns as rows, so only the tighter side grows.
            let rows = (width / 2).min(height) * 9 / 8 + 2;
            (width, height) = (width.max(2 * rows), height.max(rows));
        }
    }

    /// Where in this world a field of this size starts. It has the old field's middle, unless that
    /// would cut off live cells, and then theirs.
    fn corner_for(&self, from: Option<(u32, u32)>, (width, height): (u32, u32)) -> (i64, i64) {
        let (across, down) = draw::period(self.world.rule().lattice());
        let around = |area: Area| {
            let start = |from: i64, to: i64, side: u32, period: i64| {
                let centred = from.midpoint(to) - i64::from(side / 2) + period / 2;
                centred - centred.rem_euclid(period)
            };
            let left = start(area.left, area.right, width, across.into());
            let top = start(area.top, area.bottom, height, down.into());
            Area::new(left, top, width.into(), height.into())
        };
        let Some(live) = self.world.bounds() else {
            return (0, 0);
        };
        let whole = from.map(|(width, height)| Area::new(0, 0, width.into(), height.into()));
        let in_place =
            whole.map(|whole| Area::new(whole.left, whole.top, width.into(), height.into()));
        let holds = |area: &Area| area.overlap(live) == Some(live);
        let candidates = [whole.map(around), Some(around(live)), in_place];
        let area = candidates
            .into_iter()
            .flatten()
            .find(holds)
            .unwrap_or(around(live));
        (area.left, area.top)
    }
}

/// Other places to try, where cells fall outside a hexagon: its middle may be up to a cube from the
/// field's. Cubes may change their faces, but triangles point the same way.
fn nudges(boundary: Option<Boundary>) -> impl Iterator<Item = Cell> {
    let is_hexagon = boundary.is_some_and(|boundary| boundary.edges == Edges::Hexagon);
    let around = |reach: u32| -i64::from(reach)..=reach.into();
    let (across, down) = draw::CUBE_PERIOD;
    let near = around(down).flat_map(move |y| around(across).map(move |x| (x, y)));
    near.filter(move |(x, y)| is_hexagon && (x + y) % 2 == 0)
}
