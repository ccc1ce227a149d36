//! Tests of the command and of the library's public face.

mod census;
mod check;
mod collection;
mod docs;
mod estimate;
mod flow;
mod patterns;
mod prove;
mod reading;
mod report;
mod run;
mod sample;
mod score;
mod search;
mod shards;
mod stored;
mod verify;
mod weighted;
