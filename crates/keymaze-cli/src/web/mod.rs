//! The page and the editor. Their scripts replay and paint; all solving happens here.

mod document;
mod editor;
pub mod page;
mod request;
mod server;
mod wire;

pub use self::document::Document;
pub use self::server::Server;
