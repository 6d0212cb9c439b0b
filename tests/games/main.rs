//! Checks through the public library that every answer is exact.
//!
//! `reference` solves small positions from the rules alone, and `check` compares replies with it.
//! `large` covers the sizes that no search can reach.

mod apps;
mod cache;
mod check;
mod circular_proof;
mod client;
mod custom;
mod cycles;
mod defaults;
mod entries;
mod exhaustive;
mod finding;
mod hackenbush;
mod large;
mod misere;
mod parts;
mod pictures;
mod play_outs;
mod properties;
mod referee;
mod reference;
mod samples;
mod sequences;
mod strategies;
mod tables;
