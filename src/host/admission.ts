/** Whom the host serves: only a client that would get the same answer, and see the same files, by itself. */
import type { Socket } from "node:net";
import { messageOf, RepoSearchError } from "../errors.ts";
import { addon } from "../native/addon.ts";
import { descriptorOf } from "./descriptor.ts";
import { type Credentials, gitEnvironment, HOST_VERSION } from "./protocol.ts";

const ownEnvironment = gitEnvironment();

const refusal = (difference: string) =>
  new RepoSearchError(
    "host",
    `the index host ${difference}; run \`repo-search-ctl index stop\` and start it again`,
  );

/** What the kernel says of a client: the proof that it must send, or why it is in doubt. */
export class Admission {
  readonly #proof: string | null;
  readonly #doubt: string;

  constructor(proof: string | null, doubt: string | null) {
    this.#proof = proof;
    this.#doubt = doubt ?? "the client cannot inspect the host";
  }

  static of(socket: Socket): Admission {
    try {
      return new Admission(addon().checkClient(descriptorOf(socket)), null);
    } catch (error) {
      return new Admission(null, messageOf(error));
    }
  }

  seesSameFiles({ proof }: Credentials): boolean {
    return this.#proof !== null && proof === this.#proof;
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
