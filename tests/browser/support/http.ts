import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

import sirv from "sirv";

export const TARGET = process.env.CARGO_TARGET_DIR ?? path.resolve(import.meta.dirname, "../../../target");

export interface Listening {
  url: string;
  server: Server;
  close: () => void;
}

/** Listens on a free port of loopback. */
export async function listen(handler: RequestListener): Promise<Listening> {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, server, close: () => server.close().closeAllConnections() };
}

/** Serves a built site, whose every route is its index page. */
export function serveSite(site: string): Promise<Listening> {
  return listen(sirv(path.resolve(TARGET, "sites", site), { single: true, dev: true }));
}
