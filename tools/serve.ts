// Serves the page on loopback, prints its address and opens it. Usage: serve.ts PAGE
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const [page = ""] = process.argv.slice(2);
const server = createServer((request, response) => {
  if (request.url?.split("?")[0] !== "/") return response.writeHead(404).end();
  response
    .writeHead(200, { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" })
    .end(readFileSync(page));
});

// The browser keeps saved work by address, so the port stays the same where it can.
server.once("error", () => server.listen(0, "127.0.0.1"));
server.on("listening", () => {
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  console.log(`Mesoscope is at ${address} (Ctrl+C stops it). The file ${page} also works by itself.`);
  if (process.stdout.isTTY)
    spawn(process.platform === "darwin" ? "open" : "xdg-open", [address], { stdio: "ignore" }).on(
      "error",
      () => {},
    );
});
server.listen(Number(process.env.PORT ?? 8420), "127.0.0.1");
