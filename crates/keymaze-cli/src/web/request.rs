//! What the editor's server lets in, as pure functions of a request's text.
//!
//! This file uses nothing else of the crate, so that a fuzz target can include it.

use serde::Deserialize;

/// The largest body, in bytes. It holds the largest draft.
pub const MAX_BODY: usize = 4 << 20;
/// The most rows, and the most columns, of a draft.
pub const MAX_SIDE: u32 = 1001;

/// What a request must know.
#[derive(Debug)]
pub struct Gate {
    pub port: u16,
    pub token: String,
}

/// The parts of a request that come before its body.
#[derive(Clone, Copy, Debug)]
pub struct Head<'r> {
    pub method: &'r str,
    pub url: &'r str,
    pub host: Option<&'r str>,
    pub origin: Option<&'r str>,
    pub length: Option<usize>,
}

/// All that is served.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Page,
    /// An [`Order`], in the body.
    Order,
}

/// An HTTP status, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub u16, pub String);

impl Gate {
    /// Lets a request in if it is for this server, from its own page, with the token, and small enough.
    pub fn admit(&self, head: &Head) -> Result<Target, Refusal> {
        let refuse = |status, why: &str| Err(Refusal(status, why.into()));
        // A name that someone else's DNS points at loopback is neither of these.
        let is_ours = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
        };
        if !head.host.is_some_and(is_ours) {
            return refuse(403, "this Host is not the editor's");
        }
        if head.origin.is_some_and(|origin| origin.strip_prefix("http://") != head.host) {
            return refuse(403, "this Origin is not the editor's");
        }
        let (path, query) = head.url.split_once('?').unwrap_or((head.url, ""));
        let token = query.split('&').find_map(|pair| pair.strip_prefix("token="));
        if !token.is_some_and(|token| same_secret(token, &self.token)) {
            return refuse(
                403,
                "the token is missing or wrong: open the whole address that `keymaze edit` printed",
            );
        }
        match (path, head.method, head.length) {
            ("/", "GET", _) => Ok(Target::Page),
            ("/order", "POST", Some(0..=MAX_BODY)) => Ok(Target::Order),
            ("/order", "POST", Some(_)) => refuse(413, "a request is limited to 4 MiB"),
            ("/order", "POST", None) => refuse(411, "a request must give its length"),
            ("/" | "/order", ..) => refuse(405, "this method is not served here"),
            _ => refuse(404, "the editor serves nothing here"),
        }
    }
}

/// Takes as long wherever the first difference lies.
fn same_secret(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.bytes().zip(other.bytes()).fold(0, |differ, (a, b)| differ | a ^ b) == 0
}

/// What the page asks for.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Order {
    /// The file as it is now.
    Open,
    Solve(Draft),
    Search {
        draft: Draft,
        compare: bool,
    },
    Export {
        draft: Draft,
        form: Form,
    },
    /// `version` is the one that the last `Open` or `Save` gave.
    Save {
        draft: Draft,
        version: String,
    },
    Generate(Wish),
}

/// A maze as the page holds it: for each cell, a place in the list of kinds that `Open` gave.
#[derive(Debug, Deserialize)]
pub struct Draft {
    pub rows: u32,
    pub cols: u32,
    pub cells: Vec<u16>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    In,
    Png,
    Svg,
    Gif,
    Html,
}

/// The settings of `keymaze generate`.
#[derive(Debug, Deserialize)]
pub struct Wish {
    pub rows: u32,
    pub cols: u32,
    pub layout: String,
    pub loops: f64,
    pub mud: f64,
    pub keys: u8,
    pub seed: u64,
}

impl Order {
    /// Reads a body. A draft that passes has a known kind, of `kinds`, for each of its cells.
    pub fn parse(body: &[u8], kinds: usize) -> Result<Self, Refusal> {
        let order =
            serde_json::from_slice(body).map_err(|error| Refusal(400, format!("a bad request: {error}")))?;
        let (rows, cols, cells) = match &order {
            Self::Open => return Ok(order),
            Self::Generate(wish) => (wish.rows, wish.cols, None),
            Self::Solve(draft)
            | Self::Search { draft, .. }
            | Self::Export { draft, .. }
            | Self::Save { draft, .. } => (draft.rows, draft.cols, Some(&draft.cells)),
        };
        if ![rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(Refusal(400, format!("the editor takes 1 to {MAX_SIDE} rows and columns")));
        }
        let known = |&kind: &u16| usize::from(kind) < kinds;
        if cells.is_some_and(|cells| cells.len() != (rows * cols) as usize || !cells.iter().all(known)) {
            return Err(Refusal(400, "a draft needs one known kind for each cell".into()));
        }
        Ok(order)
    }
}
