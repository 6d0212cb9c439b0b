//! Finding where a request ends. actix's own decoder does it, so the two cannot disagree.

use actix_codec::Decoder;
use actix_http::h1::{Codec, Message, MessageType};
use actix_http::{ConnectionType, ServiceConfig};
use actix_web::web::BytesMut;

/// How much of the current request has been seen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RequestStage {
    Head,
    Body,
    Complete,
    /// It is not HTTP. actix will say so, and close.
    Malformed,
    /// It was answered before its end, so the connection has to close.
    Abandoned,
}

pub(super) struct RequestScanner {
    codec: Codec,
    pub stage: RequestStage,
}

impl RequestScanner {
    pub fn new(config: ServiceConfig) -> Self {
        Self { codec: Codec::new(config), stage: RequestStage::Head }
    }

    /// How many more bytes of the current request `input` starts with. A head counts once it is
    /// whole.
    pub fn scan(&mut self, input: &mut [u8]) -> usize {
        let mut rest = BytesMut::from(&*input);
        while matches!(self.stage, RequestStage::Head | RequestStage::Body) {
            self.stage = match self.codec.decode(&mut rest) {
                Ok(Some(Message::Item(request)))
                    if request.head().connection_type() == ConnectionType::Upgrade =>
                {
                    let head_length = input.len() - rest.len();
                    ignore_upgrade(&mut input[..head_length]);
                    *self = Self::new(self.codec.config().clone());
                    return self.scan(input);
                }
                Ok(Some(Message::Item(_))) if self.codec.message_type() == MessageType::None => {
                    RequestStage::Complete
                }
                Ok(Some(Message::Item(_) | Message::Chunk(Some(_)))) => RequestStage::Body,
                Ok(Some(Message::Chunk(None))) => RequestStage::Complete,
                Ok(None) => break,
                Err(_) => {
                    rest.clear();
                    RequestStage::Malformed
                }
            };
        }
        input.len() - rest.len()
    }
}

/// Renames the `Connection` header of a request that offers an upgrade, as Java's client does.
/// actix would echo it and then close without saying so, which loses the client's next request.
fn ignore_upgrade(head: &mut [u8]) {
    const NAME: &[u8] = b"connection:";
    for line in head.split_mut(|&byte| byte == b'\n') {
        if line.get(..NAME.len()).is_some_and(|start| start.eq_ignore_ascii_case(NAME)) {
            line[0] = b'x';
        }
    }
}
