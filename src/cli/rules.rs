//! The flags that give a heap game's rules.

use clap::Args;

use crate::error::Result;
use crate::input::Object;

#[derive(Debug, Args)]
pub(super) struct RulesArgs {
    /// nim, circular_nim, twenty_one, subtraction, octal, kayles, dawsons_kayles, dawsons_chess,
    /// grundys_game or custom
    #[arg(long)]
    game: String,
    /// For octal: the code, such as 0.77
    #[arg(long)]
    code: Option<String>,
    /// For subtraction: the amounts that may be taken, such as 1,3,4
    #[arg(long, value_name = "LIST")]
    takes: Option<String>,
    /// For nim: the fewest tokens in one move
    #[arg(long, value_name = "N")]
    min_take: Option<String>,
    /// For nim and circular_nim: the most tokens in one move
    #[arg(long, value_name = "N")]
    max_take: Option<String>,
    /// For twenty_one: the largest step
    #[arg(long, value_name = "N")]
    max_step: Option<String>,
    /// For custom: what a move may leave, such as 'n - 1; n // 2 if n > 0'
    #[arg(long, allow_hyphen_values = true)]
    rules: Option<String>,
    /// For custom: what the rules call a heap [default: n]
    #[arg(long, value_name = "NAME")]
    state: Option<String>,
    /// For custom: names that the rules use, such as '{"steps":[1,3]}'
    #[arg(long, value_name = "JSON")]
    constants: Option<String>,
    /// For custom: numbers that all heaps share, as they are at the start, such as '{"last":0}'
    #[arg(long, value_name = "JSON")]
    shared: Option<String>,
    /// For custom: a condition that every heap keeps to, such as 'n != 3'
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    valid: Option<String>,
    /// For custom: the heaps are heads in a row of coins, so two on one place cancel
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    coins: Option<String>,
    /// For custom: a move may leave a heap as it was
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    passes: Option<String>,
    /// For custom: a named game in place of --rules, such as subtract_a_square
    #[arg(long, value_name = "NAME")]
    recipe: Option<String>,
}

impl RulesArgs {
    /// As the parameters of a query, with `other` if it is given.
    pub fn parameters<'a>(&'a self, other: (&'a str, &'a Option<String>)) -> Result<Object<'a>> {
        let optional = [
            other,
            ("code", &self.code),
            ("takes", &self.takes),
            ("min_take", &self.min_take),
            ("max_take", &self.max_take),
            ("max_step", &self.max_step),
            ("rules", &self.rules),
            ("state", &self.state),
            ("constants", &self.constants),
            ("shared", &self.shared),
            ("valid", &self.valid),
            ("coins", &self.coins),
            ("passes", &self.passes),
            ("recipe", &self.recipe),
        ];
        let given =
            optional.into_iter().filter_map(|(name, value)| Some((name, value.as_deref()?)));
        Object::from_parameters([("game", &*self.game)].into_iter().chain(given))
    }
}
