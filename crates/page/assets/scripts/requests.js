// Asking the server, in such a way that an answer to an earlier question is never shown as current.

/** @typedef {{error: string, fix?: string, field?: string, status?: number}} Problem */
/** @typedef {{answer: any, problem?: undefined} | {answer?: undefined, problem: Problem}} Reply */

const SILENCE = { error: "the server did not answer", fix: "check that Undercroft is still running" };

/**
 * The answer is JSON or markup, whichever the address gives. A body that is not a file is sent as JSON.
 * @param {string} line a method and an address, like `POST /api/campaigns`
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export async function request(line, body, signal) {
  const [method, address = ""] = line.split(" ");
  const isFile = body instanceof Blob;
  // A mistyped value is no fault of the page's, but a browser logs every status of 400 or more as one.
  const headers = { prefer: "refusal-in-reply", ...(isFile ? {} : { "content-type": "application/json" }) };
  try {
    const response = await fetch(address, { method, headers, signal, body: isFile ? body : JSON.stringify(body) });
    const isJson = response.headers.get("content-type")?.includes("json");
    const answer = await (isJson ? response.json() : response.text());
    const status = Number(response.headers.get("refusal-status") ?? response.status);
    return status < 400 ? { answer } : { problem: { ...answer, status } };
  } catch {
    return { problem: SILENCE };
  }
}

/**
 * As `request`, for slow work whose address tells how far it has got.
 * @param {string} line
 * @param {unknown} body
 * @param {(progress: any) => void} advance
 * @param {AbortSignal} [signal] calls the work off
 * @returns {Promise<Reply>}
 */
export async function watch(line, body, advance, signal) {
  const [method, address = ""] = line.split(" ");
  const headers = { prefer: "refusal-in-reply", accept: "text/event-stream", "content-type": "application/json" };
  try {
    const response = await fetch(address, { method, headers, signal, body: JSON.stringify(body) });
    if (response.headers.has("refusal-status")) return { problem: await response.json() };
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      const events = (unread + piece.value).split("\n\n");
      unread = events.pop() ?? "";
      for (const news of events.map((event) => JSON.parse(event.replace("data:", "")))) {
        if (!("progress" in news)) return news;
        advance(news.progress);
      }
    }
  } catch {
    // It is told as a stream that ends too soon is.
  }
  return { problem: SILENCE };
}

/** Makes a way to ask in which each question cancels the one before, whose reply is then `null`. */
export function latest() {
  let last = new AbortController();
  const ask = async (/** @type {string} */ line, /** @type {unknown} */ body = undefined) => {
    last.abort();
    const own = new AbortController();
    last = own;
    const reply = await request(line, body, own.signal);
    return own.signal.aborted ? null : reply;
  };
  return Object.assign(ask, { cancel: () => last.abort() });
}

/** @param {string} words */
const sentence = (words) => `${words.charAt(0).toUpperCase()}${words.slice(1).replace(/\.$/, "")}.`;

/** @param {Problem} problem */
export const reasonIn = ({ error, fix }) => (fix ? [error, fix] : [error]).map(sentence).join(" ");
