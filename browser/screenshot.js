// Remakes docs/screenshot.png from a real game: a fighter weighing up an attack.

import { fileURLToPath } from "node:url";
import { DESKTOP, launch, serve, visit } from "./harness.js";
import { centreOf, foes, press, seated, skipTo, startInTown } from "./player.js";

const [server, browser] = [await serve({ seed: 8 }), await launch()];
try {
  const page = await visit(browser, server.origin, { ...DESKTOP, reducedMotion: "reduce" });
  await startInTown(page, { name: "Thursday night", level: 3 });
  await press(page, "Go down");
  await skipTo(page, "Fighter");
  // A reload clears the highlight from the newest lines of the log.
  await page.reload();
  await seated(page);
  await page.mouse.move(...(await centreOf(page, foes(page).first())));
  await page.locator("#tip .what").waitFor();
  await page.screenshot({ path: fileURLToPath(new URL("../docs/screenshot.png", import.meta.url)) });
} finally {
  await browser.close();
  await server.stop();
}
