// What every test starts from: one browser for its file, and a server of its own.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch, serve, visit } from "./harness.js";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/**
 * A test that also fails if a page logs an error. `expected` matches the errors that the test brings about itself.
 * `play` is given `open(address, options)`, and the server.
 */
export function scenario(name, { expected, ...options }, play) {
  test(name, { timeout: 120_000 }, async (context) => {
    const [server, complaints] = [await serve(options), []];
    context.after(async () => {
      await Promise.all(browser.contexts().map((opened) => opened.close()));
      await server.stop();
    });
    await play((address, device) => visit(browser, new URL(address, server.origin).href, device, complaints), server);
    assert.deepEqual(
      complaints.filter((complaint) => !expected?.test(complaint)),
      [],
    );
  });
}
