// Serves the test's folder on loopback, as a web server would.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { after } from "node:test";
import { exported, folder, write } from "./harness.mjs";

const server = createServer((request, response) => {
  const file = join(folder, basename(request.url));
  if (!file.endsWith(".html") || !existsSync(file)) return response.writeHead(204).end();
  response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" }).end(readFileSync(file));
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());
const { port } = server.address();
let outerPages = 0;

/** The address of a game's page. */
export function hosted(game) {
  return `http://127.0.0.1:${port}/${basename(exported(game))}`;
}

/** The address of a page that has the game in a frame. By default that page is on a different site from the game. */
export function embedded(game, { sandbox, host = "localhost" } = {}) {
  const name = `outer-${(outerPages += 1)}.html`;
  const attribute = sandbox ? `sandbox="${sandbox}"` : "";
  const frame = `<iframe src="${hosted(game)}" ${attribute} style="width: 100%; height: 640px; border: 0"></iframe>`;
  write({ [name]: `<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0">${frame}` });
  return `http://${host}:${port}/${name}`;
}
