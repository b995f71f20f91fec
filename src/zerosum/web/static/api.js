// Calls to the server. Aborting one stops its search.

const BUSY_TRIES = 5;

export async function post(route, body, signal) {
  const payload = body instanceof Blob ? body : JSON.stringify(body);
  for (let tries = 1; ; tries++) {
    let response;
    try {
      response = await fetch(`api/${route}`, { method: "POST", body: payload, signal });
    } catch (error) {
      throw signal?.aborted ? error : new Error("the server does not answer: is it still running?");
    }
    if (response.ok) return response;
    if (response.status !== 503 || tries === BUSY_TRIES) {
      const refusal = await response.json().catch(() => ({ error: response.statusText }));
      throw new Error(refusal.error);
    }
  }
}

export async function ask(route, body, signal) {
  const answer = await (await post(route, body, signal)).json();
  signal?.throwIfAborted();
  return answer;
}

/** Yield the objects of an answer that arrives a line at a time. */
export async function* follow(route, body, signal) {
  const response = await post(route, body, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    for (const line of lines) {
      signal.throwIfAborted();
      yield JSON.parse(line);
    }
  }
}
