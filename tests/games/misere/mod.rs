//! Misère play by the tame rule and by quotients.

mod any_size;
mod forced;
mod quotients;

/// The 575 codes 0.xyz and 4.xy.
fn short_codes() -> impl Iterator<Item = String> {
    let plain = (1..0o1000).map(|digits| format!("0.{digits:03o}"));
    plain.chain((0..0o100).map(|digits| format!("4.{digits:02o}")))
}
