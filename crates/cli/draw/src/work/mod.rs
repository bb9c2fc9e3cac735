//! Several variants at work on one input, side by side.

mod heat;
mod svg;
mod text;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use gridbench_definition::picture::Picture;
use gridbench_definition::work::{Recorded, Work};
use gridbench_definition::{AnyAnswer, AnyInput, AnyVariant};
use gridbench_grid::Pos;
use gridbench_grid::simd::SimdLevel;
use gridbench_measure::units;

use self::heat::{Heat, Moment, Scale};
use crate::raster::Raster;

/// The most pixels along a side of a panel: of a still picture, and of each frame of an animation.
const LONGEST_SIDE: u32 = 512;
const LONGEST_ANIMATED_SIDE: u32 = 256;
/// The frames of an animation. The last is the still picture.
const FRAMES: usize = 96;
/// With more marks than this, such as a taxi's passengers, they would hide the heat map.
const MOST_MARKS: usize = 4;

/// A variant to show.
pub struct Entrant {
    /// The variant.
    pub variant: &'static AnyVariant,
    /// Its measured time.
    pub nanoseconds: f64,
    /// If that time is a mean over several inputs, the mean of their cells.
    pub mean_cells: Option<f64>,
}

/// The work of several variants on one input.
pub struct Exhibit<'a> {
    picture: Picture<'a>,
    ground: Raster,
    efforts: Vec<Effort>,
    scale: Scale,
    most_visits: u32,
    /// The nanoseconds at which each frame stands. It is empty for a still picture.
    clock: Vec<f64>,
}

/// What one variant did.
struct Effort {
    entrant: Entrant,
    answer: AnyAnswer,
    work: Option<Work>,
    /// Why its answer is wrong, if it is.
    fault: Option<String>,
    heat: Heat,
}

impl<'a> Exhibit<'a> {
    /// Runs each of the `entrants` on `input`, whose answer is `right`. An animation runs them twice,
    /// since the moments to keep depend on the work in all.
    ///
    /// # Panics
    /// If one of them does not take the input.
    pub fn record(
        input: &'a AnyInput,
        right: &AnyAnswer,
        entrants: Vec<Entrant>,
        level: SimdLevel,
        is_animated: bool,
    ) -> Self {
        let mut picture = input.picture();
        if right.len() > 1 {
            picture.headline = format!("The searches for {} pairs", right.len());
        }
        if picture.overview.marks.len() > MOST_MARKS {
            picture.overview = Default::default();
        }
        let longest = if is_animated { LONGEST_ANIMATED_SIDE } else { LONGEST_SIDE };
        let ground = Raster::ground(&picture, longest);
        let marks: HashSet<Pos> = picture.overview.marks.keys().copied().collect();
        let watch = |variant: &AnyVariant, stops| {
            let heat =
                Arc::new(Mutex::new(Heat::new(input.size(), ground.scale, stops, marks.clone())));
            let recorded = variant.watch(input, level, heat.clone()).expect("it takes the input");
            let heat = Arc::into_inner(heat).expect("the recording is over");
            (recorded, heat.into_inner().expect("watching does not panic"))
        };
        let clock = if is_animated { clock(&entrants) } else { Vec::new() };
        let effort = |entrant: Entrant| {
            let counted = is_animated.then(|| entrant.variant.record(input, level)?.work).flatten();
            let stop = |time: &f64| {
                let share = time / entrant.nanoseconds;
                Some((share * counted?.cells as f64) as u64).filter(|_| share < 1.0)
            };
            let (Recorded { answer, work, .. }, heat) =
                watch(entrant.variant, clock.iter().map_while(stop).collect());
            let fault = (answer != *right).then(|| {
                let [answer, right] = input.contrast(&answer, right);
                let is_unsearched = !marks.is_empty() && heat.unsearched_marks == marks;
                let why = if work.is_some() && is_unsearched {
                    ": none of its searches starts at a marked cell"
                } else {
                    ""
                };
                format!("{} gives {answer}, and the answer is {right}{why}.", entrant.variant.name)
            });
            Effort { entrant, answer, work, fault, heat }
        };
        let efforts = Vec::from_iter(entrants.into_iter().map(effort));
        let visits = efforts.iter().flat_map(|effort| &effort.heat.now.visits);
        let most_visits = visits.copied().max().unwrap_or(0);
        Self { picture, ground, efforts, scale: Scale::up_to(most_visits), most_visits, clock }
    }
}

impl Effort {
    fn name(&self) -> String {
        let variant = self.entrant.variant;
        format!("{}{}", variant.name, if variant.is_exact { "" } else { " (inexact)" })
    }

    /// Its time per cell in words, if it reached any.
    fn per_cell(&self) -> Option<String> {
        let cells =
            self.entrant.mean_cells.or(Some(self.work?.cells as f64)).filter(|&it| it > 0.0)?;
        Some(units::time(self.entrant.nanoseconds / cells))
    }

    /// The state at `frame`, unless the solve has ended by then.
    fn moment(&self, frame: usize) -> Option<&Moment> {
        self.heat.moments.get(frame)
    }
}

/// The nanoseconds at which each frame stands.
///
/// The times may be a thousand times apart. So the clock runs evenly while the fastest variant works,
/// which gets a third of the frames, and then ever faster until the slowest ends. A hyperbolic sine
/// does that, and is a straight line if the times are close.
fn clock(entrants: &[Entrant]) -> Vec<f64> {
    let times = entrants.iter().map(|entrant| entrant.nanoseconds);
    let (fastest, slowest) = (times.clone().fold(f64::MAX, f64::min), times.fold(0.0, f64::max));
    // This solves sinh(k) / sinh(k / 3) = slowest / fastest.
    let k = 1.5 * ((slowest / fastest - 1.0) / 2.0).max(1.0 + 1e-9).acosh();
    (1..=FRAMES)
        .map(|frame| slowest * ((k * (frame as f64 / FRAMES as f64)).sinh() / k.sinh()))
        .collect()
}
