//! The lab: one page that carries its styles, its scripts and the core as WebAssembly.
//!
//! A page opened from a file may fetch nothing, so the scripts are served from an import map of
//! `data:` addresses, and the module is packed as text. `bindings/web/build` makes `built/`.

use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::frame::frame;
use crate::square::class::Class;
use crate::square::grid::Grid;

macro_rules! scripts {
    ($($name:literal)*) => {
        [$((concat!("lab/", $name, ".js"), include_str!(concat!("scripts/", $name, ".js")))),*]
    };
}

/// Each script with the name that the others import it by.
const SCRIPTS: [(&str, &str); 19] = scripts!(
    "best" "board" "census" "chart" "core" "cursor" "dom" "facts" "kept" "link" "main" "opening"
    "painter" "search" "shown" "standing" "swapping" "tabs" "toolbar"
);

pub(super) fn page() -> Markup {
    let imports = BTreeMap::from(SCRIPTS.map(|(name, source)| (name, data_address(source))));
    let body = html! {
        (PreEscaped(include_str!("body.html")))
        script #worker type="text/plain" {
            (PreEscaped(include_str!("built/glue.js"))) (PreEscaped(include_str!("worker.js")))
        }
        script #module type="text/plain" { (include_str!("built/module.wasm.gz.base64")) }
        script type="importmap" { (PreEscaped(json!({ "imports": imports }).to_string())) }
        script type="module" { (PreEscaped(r#"import "lab/main.js";"#)) }
    };
    frame("Water retention lab", include_str!("lab.css"), &body)
}

/// The address, beside the report, of the lab showing a square.
pub(super) fn link(square: &Grid, class: Class) -> String {
    let (order, numbers) = (square.columns(), square.to_line().replace(' ', ","));
    format!("lab.html#class={class}&square={order}x{order}:{numbers}")
}

/// A script as an address. Only what would end the address, or the element round it, is escaped.
fn data_address(source: &str) -> String {
    let escaped = ['%', '#', '<', '\n'].into_iter().fold(source.to_owned(), |text, mark| {
        text.replace(mark, &format!("%{:02X}", u32::from(mark)))
    });
    format!("data:text/javascript,{escaped}")
}
