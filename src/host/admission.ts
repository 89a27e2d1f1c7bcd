/** Whom the host serves: only a client that would get the same answer, and see the same files, by itself. */
import type { Socket } from "node:net";
import { messageOf, RepoSearchError } from "../errors.ts";
import { bindings, descriptorOf } from "./bindings.ts";
import { type Credentials, gitEnvironment, HOST_VERSION } from "./protocol.ts";

const ownEnvironment = gitEnvironment();

const refusal = (difference: string) =>
  new RepoSearchError(
    "host",
    `the index host ${difference}; run \`repo-search-ctl index stop\` and start it again`,
  );

/** What the kernel says of the client on a socket. It is asked at once, while the client is still writing. */
export class Admission {
  readonly #proof?: string;
  readonly #doubt: string = "the client cannot inspect the host";

  constructor(socket: Socket) {
    try {
      this.#proof = bindings().checkClient(descriptorOf(socket));
    } catch (error) {
      this.#doubt = messageOf(error);
    }
  }

  seesSameFiles({ proof }: Credentials): boolean {
    return this.#proof !== undefined && proof === this.#proof;
  }

  /** Throws unless the client may be told of files. */
  requireSameFiles(client: Credentials): void {
    if (client.version !== HOST_VERSION) throw refusal("is of another version");
    if (!this.seesSameFiles(client)) throw refusal(`may see other files than this client (${this.#doubt})`);
  }

  /** Throws unless the client may be given answers. */
  requireSameAnswers(client: Credentials): void {
    this.requireSameFiles(client);
    if (client.environment !== ownEnvironment) {
      throw refusal("was started with other XDG_CONFIG_HOME or GIT_CONFIG variables");
    }
  }
}
