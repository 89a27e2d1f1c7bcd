//! A connection for the Node program, whose own sockets take longer to load than a search takes.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crate::connect;

const CHUNK_BYTES: usize = 256 << 10;

/// Its calls run on a thread of their own, since a named pipe has no time-outs.
pub struct BlockingConnection {
    outgoing: Sender<Vec<u8>>,
    incoming: Receiver<io::Result<Vec<u8>>>,
    patience: Duration,
    descriptor: i32,
}

impl BlockingConnection {
    /// `patience` is how long the other side may be silent.
    pub fn open(address: PathBuf, patience: Duration) -> io::Result<BlockingConnection> {
        let (mut peer, descriptor) = connect(&address, patience)?;
        let (outgoing, to_send) = mpsc::channel::<Vec<u8>>();
        let (received, incoming) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; CHUNK_BYTES];
            for bytes in to_send {
                let length = peer.write_all(&bytes).and_then(|()| peer.read(&mut chunk));
                _ = received.send(length.map(|length| chunk[..length].to_vec()));
            }
        })?;
        Ok(BlockingConnection { outgoing, incoming, patience, descriptor })
    }

    /// It stays open until the connection is dropped.
    pub fn descriptor(&self) -> i32 {
        self.descriptor
    }

    /// Sends `bytes`, which may be none, and returns the next that arrive.
    pub fn exchange(&self, bytes: Vec<u8>) -> io::Result<Vec<u8>> {
        _ = self.outgoing.send(bytes);
        match self.incoming.recv_timeout(self.patience) {
            Ok(Ok(bytes)) if bytes.is_empty() => Err(io::Error::other("it hung up")),
            Ok(Err(error)) if error.kind() != io::ErrorKind::WouldBlock => Err(error),
            Ok(Ok(bytes)) => Ok(bytes),
            _ => Err(io::Error::other("it is silent")),
        }
    }
}
