//! Brings launchers' requests to the host's JavaScript. It converts, and knows nothing of the command.

use std::path::Path;

use napi::bindgen_prelude::*;
use napi::threadsafe_function::ThreadsafeFunctionCallMode;
use napi_derive::napi;
use repo_search_ipc::launch;

/// Where the answer to a launcher goes. Nothing here waits.
#[napi]
pub struct Reply(launch::Reply);

#[napi]
impl Reply {
    /// `descriptor` is that of stdout or stderr.
    #[napi(ts_args_type = "descriptor: 1 | 2, text: string")]
    pub fn write(&mut self, descriptor: u8, text: String) {
        self.0.write(descriptor, text.as_bytes());
    }

    /// Sends what there is, as a sign of life. Returns whether the launcher is still there.
    #[napi]
    pub fn beat(&mut self) -> bool {
        self.0.beat()
    }

    #[napi]
    pub fn exit(&mut self, code: u32) {
        self.0.exit(code);
    }

    /// Leaves the command to the Node program, or to a second request. Returns false if some of stdout has left.
    #[napi]
    pub fn decline(&mut self, await_stdin: bool) -> bool {
        self.0.decline(await_stdin)
    }
}

type Arguments = FnArgs<(String, Reply, Option<String>, Option<String>)>;

/// Serves launchers until the process ends. `proof` is what `checkClient` would return, or `doubt` what it would throw.
/// Absent on Windows.
#[napi(
    ts_args_type = "address: string, serve: (request: string, reply: Reply, proof: string | null, doubt: string | null) => void"
)]
pub fn listen_for_launchers(
    address: String,
    serve: Function<Arguments, Unknown<'static>>,
) -> Result<()> {
    let serve = serve.build_threadsafe_function().weak::<true>().build()?;
    launch::listen(
        Path::new(&address),
        move |launch::Launch { request, expected_proof, reply }| {
            let doubt = expected_proof.as_ref().err().map(ToString::to_string);
            let arguments = (request, Reply(reply), expected_proof.ok(), doubt);
            serve.call(arguments.into(), ThreadsafeFunctionCallMode::NonBlocking);
        },
    )?;
    Ok(())
}
