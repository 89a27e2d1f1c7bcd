//! A blocking connection to the index host. Node's own sockets take longer to load than a search takes.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crate::base::error::cause_of;
use crate::base::error::{Error, Result};
use crate::platform::connect_locally;

const CHUNK_BYTES: usize = 256 << 10;

/// Its calls run on a thread of their own, since a named pipe has no time-outs.
pub struct Link {
    outgoing: Sender<Vec<u8>>,
    incoming: Receiver<io::Result<Vec<u8>>>,
}

impl Link {
    /// `address` is a Unix socket or a named pipe. A failure to connect shows at the first exchange.
    pub fn open(address: String) -> Result<Link> {
        let ((outgoing, to_send), (received, incoming)) =
            (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        let relay = move || {
            let relayed = connect_locally(&address).and_then(|mut peer| {
                let mut chunk = vec![0; CHUNK_BYTES];
                to_send.iter().try_for_each(|bytes| {
                    peer.write_all(&bytes)?;
                    let length = peer.read(&mut chunk)?;
                    _ = received.send(Ok(chunk[..length].to_vec()));
                    Ok(())
                })
            });
            _ = relayed.map_err(|error| received.send(Err(error)));
        };
        thread::Builder::new().spawn(relay).map_err(|error| failure(cause_of(&error)))?;
        Ok(Link { outgoing, incoming })
    }

    /// Sends `bytes`, which may be none, and returns the next that arrive.
    pub fn exchange(&self, bytes: Vec<u8>, patience: Duration) -> Result<Vec<u8>> {
        _ = self.outgoing.send(bytes);
        match self.incoming.recv_timeout(patience) {
            Ok(Ok(bytes)) if bytes.is_empty() => Err(failure("it hung up")),
            Ok(read) => read.map_err(|error| failure(cause_of(&error))),
            Err(_) => Err(failure("it is silent")),
        }
    }
}

fn failure(cause: impl Into<String>) -> Error {
    Error::new("host", cause)
}
