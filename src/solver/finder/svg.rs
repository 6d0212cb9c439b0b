//! Drawing squares on a grid as SVG, with axes, a title and a key.
//!
//! The squares of one colour are one path, in which each run up a column is a line as wide as a
//! square. That takes about 11 bytes a run.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use crate::prose::printable;

/// The longer side of the grid, the least of its shorter side, and the most of a square, in pixels.
const LONG_SIDE: f64 = 640.0;
const SHORT_SIDE: f64 = 160.0;
const LARGEST_SQUARE: f64 = 40.0;

/// Scattered squares are drawn at least this many pixels wide, if that covers little of the grid.
const VISIBLE_SIDE: f64 = 3.0;
const SCATTERED_SHARE: f64 = 0.25;

/// About the width of a character, and the height of a line, in pixels.
const CHARACTER: f64 = 7.5;
const LINE: f64 = 20.0;

pub(super) struct Axis {
    pub label: String,
    pub range: RangeInclusive<u64>,
}

impl Axis {
    pub fn squares(&self) -> u64 {
        (self.range.end() - self.range.start()).saturating_add(1)
    }

    /// The width of its longest number.
    fn number_width(&self) -> f64 {
        CHARACTER * self.range.end().to_string().len() as f64
    }

    /// Round numbers that are at least `gap` pixels apart, each with its distance from the start.
    fn ticks(&self, square: f64, gap: f64) -> impl Iterator<Item = (u64, f64)> {
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step = steps.find(|&step| step as f64 * square >= gap).expect("the steps have no end");
        let (start, end) = (*self.range.start(), *self.range.end());
        let first = start.checked_next_multiple_of(step).filter(|&it| it <= end).unwrap_or(start);
        let distance = move |number| ((number - start) as f64 + 0.5) * square;
        (first..=end).step_by(step as usize).map(move |number| (number, distance(number)))
    }
}

/// Squares one above another, counted from the start of each axis.
struct SquareRun {
    column: u32,
    row: u32,
    length: u32,
}

/// The squares of one colour.
pub(super) struct Layer {
    /// What the key calls them.
    name: &'static str,
    colour: &'static str,
    runs: Vec<SquareRun>,
    pub squares: u64,
}

impl Layer {
    pub fn new(name: &'static str, colour: &'static str) -> Self {
        Self { name, colour, runs: Vec::new(), squares: 0 }
    }

    /// Gives whether the square starts a new run.
    pub fn add(&mut self, column: u32, row: u32) -> bool {
        self.squares += 1;
        let run =
            self.runs.last_mut().filter(|run| (run.column, run.row + run.length) == (column, row));
        let is_new = run.map(|run| run.length += 1).is_none();
        self.runs.extend(is_new.then_some(SquareRun { column, row, length: 1 }));
        is_new
    }
}

pub(super) struct Chart {
    pub title: String,
    /// The lines below the title.
    pub notes: Vec<String>,
    /// Across, and up.
    pub axes: [Axis; 2],
    /// Later ones are drawn on top.
    pub layers: Vec<Layer>,
}

/// Text that stays text in XML, which allows neither control characters nor the last two of a plane.
fn escaped(text: &str) -> String {
    let text = printable(text).to_string().replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn write_text(out: &mut Formatter<'_>, [x, y]: [f64; 2], style: &str, text: &str) -> fmt::Result {
    writeln!(out, r#"<text x="{x:.1}" y="{y:.1}"{style}>{}</text>"#, escaped(text))
}

impl Chart {
    /// The width and height of the grid. Squares are square unless that would leave a thin strip.
    fn grid_size(&self) -> [f64; 2] {
        let squares = self.axes.each_ref().map(|axis| axis.squares() as f64);
        let side = (LONG_SIDE / squares[0].max(squares[1])).min(LARGEST_SQUARE);
        squares.map(|squares| (squares * side).max(SHORT_SIDE.min(squares * LARGEST_SQUARE)))
    }

    /// The width and height of one square.
    fn square_size(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.grid_size()[axis] / self.axes[axis].squares() as f64)
    }

    /// How many squares wide and high each square of `layer` is drawn.
    fn mark_size(&self, layer: &Layer) -> [u32; 2] {
        let [wide, high] = self.square_size().map(|side| (VISIBLE_SIDE / side).ceil().max(1.0));
        let covered = wide * (layer.squares as f64 + layer.runs.len() as f64 * (high - 1.0));
        let all = self.axes[0].squares() as f64 * self.axes[1].squares() as f64;
        if covered <= SCATTERED_SHARE * all { [wide as u32, high as u32] } else { [1, 1] }
    }

    /// `corner` is the bottom left of the grid.
    fn write_layer(&self, out: &mut Formatter<'_>, layer: &Layer, corner: [f64; 2]) -> fmt::Result {
        let ([wide, high], [across, up]) = (self.mark_size(layer), self.square_size());
        let (x, y) = (corner[0] + across / 2.0, corner[1] + up * f64::from(high - 1) / 2.0);
        let Layer { name, colour, .. } = layer;
        write!(out, r#"<path class="{name}" stroke="{colour}" stroke-width="{wide}" "#)?;
        write!(out, r#"transform="matrix({across} 0 0 -{up} {x} {y})" d=""#)?;
        for SquareRun { column, row, length } in &layer.runs {
            write!(out, "M{column} {row}v{}", length + high - 1)?;
        }
        writeln!(out, r#""/>"#)
    }

    fn write_axes(&self, out: &mut Formatter<'_>, [left, bottom]: [f64; 2]) -> fmt::Result {
        const CENTRED: &str = r#" text-anchor="middle""#;
        let ([width, height], [across, up]) = (self.grid_size(), &self.axes);
        let mut lines = format!("M{left:.1} {bottom:.1}h{width:.1}v-{height:.1}h-{width:.1}z");
        for (number, distance) in across.ticks(self.square_size()[0], across.number_width() + LINE)
        {
            lines += &format!("M{:.1} {bottom:.1}v5", left + distance);
            write_text(out, [left + distance, bottom + LINE], CENTRED, &number.to_string())?;
        }
        for (number, distance) in up.ticks(self.square_size()[1], 2.0 * LINE) {
            lines += &format!("M{left:.1} {:.1}h-5", bottom - distance);
            let place = [left - 8.0, bottom - distance + 4.0];
            write_text(out, place, r#" text-anchor="end""#, &number.to_string())?;
        }
        writeln!(out, r##"<path fill="none" stroke="#666" d="{lines}"/>"##)?;
        write_text(out, [left + width / 2.0, bottom + 2.0 * LINE], CENTRED, &across.label)?;
        let turned = format!(r#"{CENTRED} transform="rotate(-90)""#);
        write_text(out, [height / 2.0 - bottom, LINE], &turned, &up.label)
    }
}

impl Display for Chart {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let layers = || self.layers.iter().filter(|layer| layer.squares > 0);
        let mut notes = self.notes.clone();
        if layers().any(|layer| self.mark_size(layer) != [1, 1]) {
            notes.push("Scattered squares are drawn larger, so that they can be seen.".to_owned());
        }
        let ([width, height], left) = (self.grid_size(), 2.0 * LINE + self.axes[1].number_width());
        let key = LINE * (notes.len() + 2) as f64;
        let bottom = key + LINE + height;
        let longest = notes.iter().map(|note| note.chars().count()).max().unwrap_or(0);
        let longest = longest.max(self.title.chars().count() * 5 / 4) as f64 * CHARACTER;
        let right = left + longest.max(width + self.axes[0].number_width() / 2.0) + LINE;
        let (right, below) = (right.ceil(), (bottom + 3.0 * LINE).ceil());
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{right}" height="{below}" viewBox="0 0 {right} {below}" font-family="sans-serif" font-size="13">"#
        )?;
        writeln!(out, "<title>{}</title>", escaped(&self.title))?;
        writeln!(out, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
        write_text(out, [left, LINE], r#" font-size="16" font-weight="bold""#, &self.title)?;
        for (line, note) in (2..).zip(&notes) {
            write_text(out, [left, LINE * f64::from(line)], "", note)?;
        }
        for (place, layer) in (0..).zip(layers().rev()) {
            let (x, y, colour) = (left + 4.0 * LINE * f64::from(place), key - 11.0, layer.colour);
            writeln!(out, r#"<rect x="{x}" y="{y}" width="12" height="12" fill="{colour}"/>"#)?;
            write_text(out, [x + 17.0, key], "", layer.name)?;
        }
        layers().try_for_each(|layer| self.write_layer(out, layer, [left, bottom]))?;
        self.write_axes(out, [left, bottom])?;
        writeln!(out, "</svg>")
    }
}
