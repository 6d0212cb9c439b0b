//! Pages of any size join up to the whole list.

use serde_json::Value;

use super::Checker;
use crate::client::{Client, bare, everything, list, page, wide};
use crate::reference::{Game, Play};

type Route = fn(&Client, &Value, &nim_solver::Options) -> Value;

impl Checker {
    pub(super) fn paging(&self, game: &Game, play: Play) {
        let position = game.json(play);
        self.pages(&position, Client::solve, "winning_moves", "winning_move_count");
        self.pages(&position, Client::moves, "moves", "move_count");
    }

    fn pages(&self, position: &Value, route: Route, key: &str, count_key: &str) {
        let ask = |options| route(&self.client, position, &options);
        let whole = ask(everything());
        let all = list(&whole[key]);

        for size in [1, 2, 7, all.len().max(1)] {
            let mut joined = Vec::new();
            loop {
                let reply = ask(page(joined.len() as u128, size));
                assert_eq!(list(&reply[key]).len(), size.min(all.len() - joined.len()));
                assert_eq!(reply[count_key], all.len(), "{position}");
                assert_eq!(reply["best_move"], whole["best_move"], "{position}");
                joined.extend_from_slice(list(&reply[key]));
                assert_eq!(reply["next_offset"].is_null(), joined.len() == all.len(), "{reply}");
                if joined.len() == all.len() {
                    break;
                }
                assert_eq!(wide(&reply["next_offset"]), joined.len() as u128, "{position}");
            }
            assert_eq!(joined, all, "pages of {size} from {position}");
        }

        for offset in [all.len() as u128, 1 << 64, u128::MAX] {
            let reply = ask(page(offset, 5));
            assert!(list(&reply[key]).is_empty(), "{position} at {offset}");
            assert_eq!(reply["next_offset"], Value::Null, "{position} at {offset}");
        }

        let mut without_positions = all.to_vec();
        for entry in &mut without_positions {
            entry.as_object_mut().unwrap().remove("position");
        }
        assert_eq!(list(&ask(bare(0, 10_000))[key]), without_positions, "{position}");
    }
}
