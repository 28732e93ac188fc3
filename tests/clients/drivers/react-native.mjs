// Loaded before the driver. It takes from Node what React Native lacks: a response has no `body`
// and arrives only once it is whole, and a signal has no `reason` and no `throwIfAborted`.

const node = { fetch, AbortController, Response };

class Signal extends EventTarget {
  aborted = false;
}

globalThis.AbortController = class {
  signal = new Signal();

  abort() {
    if (this.signal.aborted) return;
    this.signal.aborted = true;
    this.signal.dispatchEvent(new Event("abort"));
  }
};

globalThis.Response = class {
  #whole;

  constructor(body, init) {
    this.#whole = new node.Response(body, init);
    this.status = this.#whole.status;
    this.headers = this.#whole.headers;
  }

  arrayBuffer() {
    return this.#whole.arrayBuffer();
  }

  json() {
    return this.#whole.json();
  }
};

globalThis.fetch = async (url, { signal, ...init }) => {
  const request = new node.AbortController();
  signal.addEventListener("abort", () => request.abort());
  if (signal.aborted) request.abort();
  const response = await node.fetch(url, { ...init, signal: request.signal });
  return new Response(await response.arrayBuffer(), response);
};
