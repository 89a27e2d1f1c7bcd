/** As much of each vendor's streaming API as it takes to call one tool a turn. */
import { type Api, textOf } from "./model.ts";

type Content = Parameters<typeof textOf>[0];

export const anthropic: Api = {
  read(url, body) {
    if (!/^\/v1\/messages(\?|$)/.test(url)) return undefined;
    type Part = { type: string; text?: string; content?: Content };
    const { tools = [], messages }: { tools?: unknown[]; messages: { content: string | Part[] }[] } =
      JSON.parse(body);
    const parts = messages.flatMap(({ content }) => (typeof content === "string" ? [] : content));
    const results = parts.filter(({ type }) => type === "tool_result").map(({ content }) => textOf(content));
    return { prompt: textOf(messages[0]?.content), tools, results };
  },
  reply(id, call) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [content_block, delta] = call
      ? [
          { type: "tool_use", id, name: call.name, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: "done" },
        ];
    const message = {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model: "scripted",
      content: [],
      usage,
    };
    return [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
};

export const openai: Api = {
  read(url, body) {
    if (!url.endsWith("/responses")) return undefined;
    type Item = { type: string; role?: string; content?: Content; output?: Content };
    const { tools = [], input }: { tools?: unknown[]; input: Item[] } = JSON.parse(body);
    return {
      prompt: input.map(({ role, content }) => (role === "user" ? textOf(content) : "")).join("\n"),
      tools,
      results: input
        .filter(({ type }) => type === "function_call_output")
        .map(({ output }) => textOf(output)),
    };
  },
  reply(id, call) {
    const { input, ...tool } = call ?? {};
    const item = call
      ? { type: "function_call", call_id: id, ...tool, arguments: JSON.stringify(input) }
      : { type: "message", role: "assistant", id, content: [{ type: "output_text", text: "done" }] };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id } },
    ];
  },
};

export const google: Api = {
  read(url, body) {
    if (!url.includes(":streamGenerateContent")) return undefined;
    type Part = { text?: string; functionResponse?: { response: { output?: string; error?: string } } };
    const request: { tools?: { functionDeclarations: unknown[] }[]; contents: { parts: Part[] }[] } =
      JSON.parse(body);
    const parts = request.contents.flatMap((content) => content.parts);
    const responses = parts.flatMap((part) => part.functionResponse?.response ?? []);
    return {
      prompt: textOf(parts),
      tools: (request.tools ?? []).flatMap((group) => group.functionDeclarations),
      results: responses.map(({ output, error }) => output ?? error ?? ""),
    };
  },
  reply(id, call) {
    const part = call ? { functionCall: { id, name: call.name, args: call.input } } : { text: "done" };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  },
};
