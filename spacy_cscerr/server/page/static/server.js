// Requests to the server. Addresses are relative, so that they keep a token's prefix.

/** `code` names a message in strings/, and `message` adds the server's details. */
export class Problem extends Error {
  constructor(code, message = "") {
    super(message);
    this.code = code;
  }
}

const CODES = { 401: "offline", 413: "tooLarge", 503: "busy" };

async function request(path, query, options) {
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Problem("offline");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Problem(CODES[response.status] ?? "failed", detail);
}

export const getSettings = async () => (await request("page/settings")).json();

/** The ignore list, after a change such as `{add: [word]}`. */
export async function words(change) {
  const options = change && {
    method: "PATCH",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(change),
  };
  return (await (await request("api/words", {}, options)).json()).words;
}

/** The reply is lines of JSON: progress, and then a result or a problem. */
export async function check(body, query, signal, onProgress) {
  const response = await request("page/check", query, { method: "POST", body, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (true) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    signal.throwIfAborted();
    if (done) throw new Problem("offline");
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.result) return message.result;
      if (message.problem) throw new Problem(message.problem, message.detail);
      onProgress(message.progress);
    }
  }
}

export async function download(kind, query, body) {
  const response = await request(`page/download/${kind}`, query, { method: "POST", body });
  const [, name] = response.headers.get("Content-Disposition").split("''");
  return new File([await response.blob()], decodeURIComponent(name));
}
