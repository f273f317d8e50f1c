//! The editor's requests: a head of four lines, and a body.
#![no_main]

#[allow(dead_code, reason = "the server reads the fields")]
#[path = "../../crates/keymaze-cli/src/web/request.rs"]
mod request;

use request::{Gate, Head, Order};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Order::parse(bytes, 60);
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let (method, url) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let head = Head { method, url, host: lines.next(), origin: lines.next(), length: Some(bytes.len()) };
    if (Gate { port: 8000, token: "t".into() }).admit(&head).is_ok() {
        assert!(url.contains("token=t") && matches!(head.host, Some("localhost:8000" | "127.0.0.1:8000")));
    }
});
