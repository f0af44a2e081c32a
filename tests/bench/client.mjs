// Uses the bookshop's tools through an official TypeScript client, and throws if anything is amiss.
//   node client.mjs v1|legacy|auto stdio COMMAND ARGUMENT...
//   node client.mjs v1|legacy|auto http|sse URL
import assert from "node:assert/strict";

const [edition, kind, target, ...args] = process.argv.slice(2);
const modules =
  edition === "v1"
    ? ["index", "stdio", "streamableHttp", "sse"].map((name) => `@modelcontextprotocol/sdk/client/${name}.js`)
    : ["@modelcontextprotocol/client", "@modelcontextprotocol/client/stdio"];
const sdk = Object.assign({}, ...(await Promise.all(modules.map((name) => import(name)))));
const transport = {
  stdio: () => new sdk.StdioClientTransport({ command: target, args, env: process.env }),
  http: () => new sdk.StreamableHTTPClientTransport(new URL(target)),
  sse: () => new sdk.SSEClientTransport(new URL(target)),
}[kind]();

const options = edition === "v1" ? {} : { versionNegotiation: { mode: edition } };
const client = new sdk.Client({ name: "bench", version: "1" }, options);
await client.connect(transport);

// Once it has the list, the client checks each result against its tool's output schema.
const { tools } = await client.listTools();
assert.ok(tools.length >= 3 && tools.every((tool) => tool.annotations.readOnlyHint && tool.outputSchema));

const found = await client.callTool({ name: "search_books", arguments: { query: "silent harbour" } });
const book = await client.callTool({ name: "get_book", arguments: { url: found.structuredContent.items[0].url } });
assert.equal(book.structuredContent.title, "The Silent Harbour");
assert.equal(book.structuredContent.price, 25.5);

const refused = await client.callTool({ name: "search_books", arguments: {} });
assert.ok(refused.isError);
assert.match(refused.content[0].text, /^INPUT_INVALID: /);

const { resources } = await client.listResources();
assert.match((await client.readResource({ uri: resources[0].uri })).contents[0].text, /`get_book`/);

const revision = client.getNegotiatedProtocolVersion?.();
if (revision) assert.equal(revision >= "2026-07-28", edition === "auto");
console.log(revision ?? "");
await client.close();
