/** A scripted stand-in for a model, which speaks each host's API and records what the model would read. */
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Call {
  name: string;
  input: Record<string, unknown>;
  /** Codex groups a server's tools. */
  namespace?: string;
}

/** A step that is a function is given the results so far. */
export type Script = (Call | ((results: string[]) => Call))[];

/** One request of a host, whatever its API. */
export interface Turn {
  /** The user's words, which choose the script. */
  prompt: string;
  tools: unknown[];
  results: string[];
}

export interface Api {
  /** Undefined for a request that is no turn of a conversation. */
  read(url: string, body: string): Turn | undefined;
  /** The events that make a call, or that end the conversation. */
  reply(id: string, call: Call | undefined): object[];
}

export interface Transcript extends Omit<Turn, "prompt"> {
  /** The last request as it was sent, with all that the model was told. */
  request: string;
}

/** Plays each script in the conversation whose prompt holds its name. */
export async function startModel(api: Api, scripts: Record<string, Script>) {
  const transcripts: Record<string, Transcript> = {};
  let replies = 0;

  function nextCall({ prompt, tools, results }: Turn, request: string): Call | undefined {
    const name = Object.keys(scripts).findLast((each) => prompt.includes(each));
    if (name === undefined || tools.length === 0) return undefined;
    transcripts[name] = { tools, results, request };
    const step = scripts[name]?.[results.length];
    return typeof step === "function" ? step(results) : step;
  }

  const server = createServer(async (request, response) => {
    const body = await text(request);
    const turn = api.read(request.url ?? "", body);
    if (!turn) return void response.end("{}");
    response.setHeader("content-type", "text/event-stream");
    for (const event of api.reply(`call_${++replies}`, nextCall(turn, body))) {
      response.write(`${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, transcripts, stop: () => server.close().closeAllConnections() };
}

/** Message content, which every API gives as one string or as parts. */
export const textOf = (content: string | { text?: string }[] = "") =>
  typeof content === "string" ? content : content.map((part) => part.text ?? "").join("\n");
