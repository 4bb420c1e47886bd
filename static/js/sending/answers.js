// A captive portal, a tunnel or a proxy can answer in Wayside's place, and with any status.
// So only an answer with Wayside's header is believed. Any other is a bad connection.
const SIGNATURE = "Wayside-Answer";
const PATIENCE_MS = 10_000;

/** Wayside's whole answer to a request, or null. */
export async function ask(url, { headers, binary, patience = PATIENCE_MS, ...options } = {}) {
  try {
    const reply = await fetch(url, { ...options, headers: { "HX-Request": "true", ...headers }, signal: AbortSignal.timeout(patience) });
    // After a redirect, it would be the answer to some other request.
    if (reply.redirected || !reply.headers.has(SIGNATURE)) return null;
    const content = binary ? { blob: await reply.blob() } : { text: await reply.text() };
    return { ok: reply.ok, status: reply.status, headers: reply.headers, ...content };
  } catch {
    return null;
  }
}

/** The server's reason for a refusal. */
export const reason = ({ text }) => new DOMParser().parseFromString(text, "text/html").querySelector("[data-refusal]")?.textContent;

/** For htmx, before it puts an answer on the page. */
export function ignoreStrangers(event) {
  if (!event.detail.xhr.getResponseHeader(SIGNATURE)) event.preventDefault();
}
