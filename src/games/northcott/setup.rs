//! A board as a request gives it: as columns, or as a drawing.

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, Type};

use super::rules::{Northcott, NorthcottRow};
use crate::engine::Side;
use crate::error::{Error, Result};
use crate::games::heaps::check_positive;
use crate::prose::quoted;

const DEFAULT_WIDTH: u64 = 8;

#[derive(Deserialize, Serialize, ToSchema)]
pub(crate) struct NorthcottSetup {
    /// The columns of each row's checkers. Give this or `board`.
    #[schema(nullable = false)]
    rows: Option<Vec<NorthcottRow>>,
    /// The squares in a row.
    #[schema(nullable = false, minimum = 1, default = json!(DEFAULT_WIDTH))]
    width: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(schema_with = board_schema)]
    board: Option<Vec<String>>,
    /// Whose turn it is: `left` is blue and `right` is red.
    #[serde(default)]
    #[schema(default = "left")]
    to_move: NorthcottPlayer,
}

fn board_schema() -> ArrayBuilder {
    let pattern = r"^\.*([Bb]\.*[Rr]|[Rr]\.*[Bb])\.*$";
    let row = ObjectBuilder::new().schema_type(Type::String).pattern(Some(pattern));
    let description =
        "Each row drawn, as in `B...R...`, in place of `rows` and `width`. Replies use `rows`.";
    ArrayBuilder::new().items(row).description(Some(description))
}

/// A player of Northcott's game: `left` or `blue`, and `right` or `red`. Replies use the sides.
#[derive(Default, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum NorthcottPlayer {
    #[default]
    Left,
    Right,
    Blue,
    Red,
}

impl NorthcottSetup {
    pub(super) fn into_position(self) -> Result<Northcott> {
        let mut width = self.width;
        width.map_or(Ok(()), check_positive).map_err(|error| error.at("width"))?;
        let rows = match (self.rows, self.board) {
            (Some(rows), None) => {
                each_row("rows", rows, |row| on_board(row, width.unwrap_or(DEFAULT_WIDTH)))?
            }
            (None, Some(board)) => {
                each_row("board", board, |line| read_drawing(line.trim(), &mut width))?
            }
            (Some(_), Some(_)) => {
                return Err(Error::invalid("Give `rows` or `board`, not both.").at("board"));
            }
            (None, None) => {
                return Err(
                    Error::invalid("`rows` is missing. Add it, or draw a `board`.").at("rows")
                );
            }
        };
        let to_move = match self.to_move {
            NorthcottPlayer::Left | NorthcottPlayer::Blue => Side::Left,
            NorthcottPlayer::Right | NorthcottPlayer::Red => Side::Right,
        };
        Ok(Northcott { rows, width: width.unwrap_or(DEFAULT_WIDTH), to_move })
    }
}

impl Serialize for Northcott {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rows, width) = (Some(self.rows.clone()), Some(self.width));
        let to_move = self.to_move.pick(NorthcottPlayer::Left, NorthcottPlayer::Right);
        NorthcottSetup { rows, width, board: None, to_move }.serialize(serializer)
    }
}

fn each_row<T>(
    field: &str,
    rows: Vec<T>,
    mut read: impl FnMut(T) -> Result<NorthcottRow>,
) -> Result<Vec<NorthcottRow>> {
    let read_at = |(index, row)| read(row).map_err(|error| error.at(index).at(field));
    rows.into_iter().enumerate().map(read_at).collect()
}

fn on_board(NorthcottRow { blue, red }: NorthcottRow, width: u64) -> Result<NorthcottRow> {
    let Some((colour, column)) =
        [("blue", blue), ("red", red)].into_iter().find(|&(_, column)| column >= width)
    else {
        return apart(blue, red);
    };
    Error::numbered(|first| {
        let (column, last) = (column + first, width - 1 + first);
        let detail = format!(
            "Column {column} is off the board: with a `width` of {width}, the last is {last}."
        );
        Err(Error::invalid(detail).at(colour))
    })
}

/// The first row sets `width` if the request does not.
fn read_drawing(line: &str, width: &mut Option<u64>) -> Result<NorthcottRow> {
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
    apart(column(['B', 'b'])?, column(['R', 'r'])?)
}

fn apart(blue: u64, red: u64) -> Result<NorthcottRow> {
    if blue != red {
        return Ok(NorthcottRow { blue, red });
    }
    Error::numbered(|first| {
        Err(Error::invalid(format!("Blue and red are both on column {}. Move one.", red + first)))
    })
}
