//! The editor's HTTP server, on loopback alone.

use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, anyhow};
use tiny_http::{Header, Request, Response};

use super::editor::{Editor, Reply};
use super::request::{Gate, Head, MAX_BODY, Order, Refusal, Target};
use super::{Document, page};

pub struct Server {
    http: tiny_http::Server,
    gate: Gate,
    editor: Editor,
}

impl Server {
    /// Listens on `port`, or with 0 on a free one.
    pub fn bind(port: u16, document: Document) -> anyhow::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port} (leave --port out to take a free one)"))?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).ok().context("the system gives no random bytes for the token")?;
        let gate = Gate {
            port: listener.local_addr()?.port(),
            token: format!("{:032x}", u128::from_le_bytes(secret)),
        };
        let http = tiny_http::Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;
        Ok(Self { http, gate, editor: Editor::new(document) })
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}/?token={}", Ipv4Addr::LOCALHOST, self.gate.port, self.gate.token)
    }

    /// Serves until the process is ended.
    pub fn run(&self) -> anyhow::Result<()> {
        std::thread::scope(|scope| {
            loop {
                let request = self.http.recv().context("the editor can take no more requests")?;
                // A client that stalls in its body holds up nobody else.
                scope.spawn(|| self.respond(request));
            }
        })
    }

    fn respond(&self, mut request: Request) {
        let (status, Reply { media, bytes }) = match self.answer(&mut request) {
            Ok(reply) => (200, reply),
            Err(Refusal(status, why)) => {
                (status, Reply { media: "text/plain; charset=utf-8", bytes: why.into() })
            }
        };
        let headers = [
            ("Content-Type", media),
            ("Cache-Control", "no-store"),
            ("X-Content-Type-Options", "nosniff"),
            ("X-Frame-Options", "DENY"),
        ];
        let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
        // The client may have gone.
        let _ = request.respond(
            headers.fold(Response::from_data(bytes).with_status_code(status), Response::with_header),
        );
    }

    fn answer(&self, request: &mut Request) -> Result<Reply, Refusal> {
        let header = |name| request.headers().iter().find(|header| header.field.equiv(name));
        let [host, origin] = ["Host", "Origin"].map(|name| header(name).map(|header| header.value.as_str()));
        let head = Head {
            method: request.method().as_str(),
            url: request.url(),
            host,
            origin,
            length: request.body_length(),
        };
        if self.gate.admit(&head)? == Target::Page {
            return Ok(Reply {
                media: "text/html; charset=utf-8",
                bytes: page::editor(&self.editor.document.name).into(),
            });
        }
        let mut body = Vec::new();
        request
            .as_reader()
            .take(MAX_BODY as u64)
            .read_to_end(&mut body)
            .map_err(|error| Refusal(400, error.to_string()))?;
        let order = Order::parse(&body, self.editor.kinds())?;
        self.editor.serve(order).map_err(|error| Refusal(409, format!("{error:#}")))
    }
}
