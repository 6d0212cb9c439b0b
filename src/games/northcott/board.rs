//! Reading a board, given as columns or as a drawing.

use super::Row;
use crate::error::{Error, Result};
use crate::games::kit::{Field, HEAPS, Kind, Shape};
use crate::input::{Object, Value, quoted};

pub(super) const ROW: Shape = Shape {
    name: "NorthcottRow",
    fields: &[
        Field::required("blue", Kind::Count, "The column of left's checker, counted from 0."),
        Field::required("red", Kind::Count, "The column of right's checker, to the right of blue."),
    ],
};

/// The rows and the width.
pub(super) fn read(fields: &Object<'_>) -> Result<(Vec<Row>, u64)> {
    let mut width = fields.optional("width", Value::positive_count)?;
    let rows = match (fields.has("rows"), fields.has("board")) {
        (true, false) => {
            let read_row = |row| read_columns(row, width.unwrap_or(8));
            fields.required("rows", |rows| rows.list(&HEAPS, read_row))?
        }
        (false, true) => {
            let read_row = |line: Value<'_>| read_drawing(line.text()?.trim(), &mut width);
            fields.required("board", |board| board.list(&HEAPS, read_row))?
        }
        (true, true) => return Err(Error::invalid("Give `rows` or `board`, not both.").at("board")),
        (false, false) => {
            return Err(Error::invalid("`rows` is missing. Add it, or draw a `board`.").at("rows"));
        }
    };
    Ok((rows, width.unwrap_or(8)))
}

fn read_columns(value: Value<'_>, width: u64) -> Result<Row> {
    let fields = value.object("a row with `blue` and `red`")?;
    ROW.allow(&fields, "a row")?;
    let read_column = |value: Value<'_>| match value.count()? {
        column if column < width => Ok(column),
        column => Err(Error::invalid(format!(
            "Column {column} is off the board: with a `width` of {width}, the last is {}.",
            width - 1
        ))),
    };
    ordered(fields.required("blue", read_column)?, fields.required("red", read_column)?)
}

/// The first row sets `width` if the request does not.
fn read_drawing(line: &str, width: &mut Option<u64>) -> Result<Row> {
    let refuse = |cause: String| Error::invalid(format!("The row {} {cause}.", quoted(line)));
    if let Some(stray) = line.chars().find(|square| !"BbRr.".contains(*square)) {
        let stray = quoted(&stray.to_string());
        return Err(refuse(format!(
            "has {stray}: draw blue as `B`, red as `R`, and the rest as `.`"
        )));
    }
    let (squares, width) = (line.len() as u64, *width.get_or_insert(line.len() as u64));
    if squares != width {
        return Err(refuse(format!("has {squares} squares, but the board is {width} wide")));
    }
    let column = |letters: [char; 2]| match (line.find(letters), line.rfind(letters)) {
        (Some(first), Some(last)) if first == last => Ok(first as u64),
        _ => Err(refuse(format!("must have exactly one `{}`", letters[0]))),
    };
    ordered(column(['B', 'b'])?, column(['R', 'r'])?)
}

fn ordered(blue: u64, red: u64) -> Result<Row> {
    if blue >= red {
        let detail =
            format!("Blue is on column {blue} and red on {red}; blue must be to the left.");
        return Err(Error::invalid(detail));
    }
    Ok(Row { blue, red })
}
