use serde::{Deserialize, Serialize};

/// A picture of a board, the same for every game, for reports to draw.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagram {
    /// One character a file, left to right: `abcdefgh` or `987654321`.
    pub files: String,
    /// One character a rank, top to bottom: `87654321` or `abcdefghi`.
    pub ranks: String,
    /// One string a rank. Cells are separated by a space: `.`, or a FEN piece such as `n` or `+P`.
    pub rows: Vec<String>,
    /// Whatever else belongs to the position: hands, charge, dice.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub aside: String,
    /// The squares in question, by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marked: Vec<String>,
}

impl Diagram {
    /// Draws the placement field of any FEN, DFEN or SFEN. `None` unless it is 8×8 or 9×9.
    pub fn of_fen(fen: &str) -> Option<Self> {
        let placement = fen.split_whitespace().next()?;
        let rows: Vec<Vec<String>> = placement.split('/').map(cells).collect();
        let (files, ranks) = match rows.len() {
            8 => ("abcdefgh", "87654321"),
            9 => ("987654321", "abcdefghi"),
            _ => return None,
        };
        rows.iter().all(|row| row.len() == files.len()).then(|| Self {
            files: files.into(),
            ranks: ranks.into(),
            rows: rows.iter().map(|row| row.join(" ")).collect(),
            ..Self::default()
        })
    }

    /// Every square's name and cell, row by row from the top.
    pub fn squares(&self) -> impl Iterator<Item = (String, &str)> {
        self.ranks.chars().zip(&self.rows).flat_map(|(rank, row)| {
            self.files.chars().zip(row.split(' ')).map(move |(file, cell)| (format!("{file}{rank}"), cell))
        })
    }
}

fn cells(row: &str) -> Vec<String> {
    let mut cells = Vec::new();
    let mut piece = String::new();
    for c in row.chars() {
        if let Some(gap) = c.to_digit(10) {
            cells.extend((0..gap).map(|_| ".".to_owned()));
            continue;
        }
        piece.push(c);
        if c != '+' {
            cells.push(std::mem::take(&mut piece));
        }
    }
    cells
}
