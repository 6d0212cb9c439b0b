//! Sequences of single heaps, against the reference and against published values.

use serde_json::{Value, json};

use crate::client::{Client, numbers, to_json};
use crate::large::octal_values;
use crate::reference::{Game, Play, Reference};
use crate::samples::{circular, draw, octal_code, runner};

fn sequence(client: &Client, query: &str) -> Value {
    to_json(client.0.sequence(query).unwrap_or_else(|error| panic!("{query}: {error}")))
}

#[test]
fn every_heap_game_agrees_with_the_reference() {
    type OneHeap = fn(u64) -> Game;
    let games: [(&str, OneHeap); 13] = [
        ("nim", |n| Game::Nim(vec![n])),
        ("circular_nim", |n| circular(&[], &[n], 3)),
        ("circular_nim&max_take=1", |n| circular(&[], &[n], 1)),
        ("circular_nim&max_take=4", |n| circular(&[], &[n], 4)),
        ("twenty_one", |n| Game::TwentyOne { total: 0, target: n, max_step: 3 }),
        ("twenty_one&max_step=1", |n| Game::TwentyOne { total: 0, target: n, max_step: 1 }),
        ("subtraction&takes=2,4,7", |n| Game::Subtraction { heaps: vec![n], takes: vec![2, 4, 7] }),
        ("octal&code=0.1203", |n| Game::Octal { heaps: vec![n], code: "0.1203".into() }),
        ("octal&code=4.07", |n| Game::Octal { heaps: vec![n], code: "4.07".into() }),
        ("kayles", |n| Game::Kayles(vec![n])),
        ("dawsons_kayles", |n| Game::DawsonsKayles(vec![n])),
        ("dawsons_chess", |n| Game::DawsonsChess(vec![n])),
        ("grundys_game", |n| Game::Grundy(vec![n])),
    ];
    let (client, mut reference) = (Client::new(), Reference::default());
    for (rules, game) in games {
        for play in Play::BOTH {
            let values: Vec<_> =
                (0..20).map(|n| reference.verdict(&game(n), play).grundy).collect();
            for from in [0, 7] {
                let query =
                    format!("game={rules}&play={}&from={from}&count={}", play.name(), 20 - from);
                assert_eq!(
                    numbers(&sequence(&client, &query)["values"]),
                    values[from..],
                    "{query}"
                );
            }
        }
    }
}

#[test]
fn published_values_are_reproduced() {
    // OEIS A002186, A002187 and A002188, one digit for each heap from 0.
    let published = [
        (
            "kayles",
            "01231432142641271432146741285472186741231472182741281472142741281472186741281472",
        ),
        (
            "dawsons_chess",
            "01120311033224052233011302110452740112031103322445523301130211045374811203110332",
        ),
        (
            "grundys_game",
            "00010210210213213243043043041231241241241541541541021021521321324324324324324324",
        ),
    ];
    for (game, digits) in published {
        let reply = sequence(&Client::new(), &format!("game={game}&count={}", digits.len()));
        assert_eq!(
            numbers(&reply["values"]).iter().map(u64::to_string).collect::<String>(),
            digits
        );
    }
}

#[test]
fn random_codes_agree_with_the_plain_recurrence_and_their_periods_are_least() {
    let (client, mut dice) = (Client::new(), runner(0));
    let mut periodic = 0;
    for _ in 0..40 {
        let code = draw(&mut dice, &octal_code());
        let values = octal_values(&code, 2_500);
        let reply = sequence(&client, &format!("game=octal&code={code}&count={}", values.len()));
        assert!(numbers(&reply["values"]) == values, "{code}");

        let tail = &values[1_500..];
        let period = (1..500).find(|&p| tail[p..] == tail[..tail.len() - p]);
        let Some(period) = period else { continue };
        let last_misfit = (0..1_500).rfind(|&n| values[n] != values[n + period]);
        let preperiod = last_misfit.map_or(0, |n| n + 1);
        // By the theorem of Guy and Smith, a period that has held for this long holds for ever.
        if 2 * (preperiod + period) + code.len() < values.len() {
            assert_eq!(
                [&reply["preperiod"], &reply["period"]],
                [&json!(preperiod), &json!(period)],
                "{code}"
            );
            periodic += 1;
        }
    }
    assert!(periodic >= 10, "only {periodic} codes had a period");
}
