// The project's Rust, in workers. Every question about a square goes through here.

import { byId } from "lab/dom.js";

async function compile() {
  const packed = Uint8Array.from(atob(byId("module").textContent), (byte) => byte.charCodeAt(0));
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

const module = await compile();
const script = URL.createObjectURL(
  new Blob([byId("worker").textContent], { type: "text/javascript" }),
);

export class Core {
  #worker = new Worker(script);
  /**
   * Those who wait, in the order that they asked.
   * @type {{ resolve: (reply: string) => void, reject: (error: Error) => void }[]}
   */
  #waiting = [];

  constructor() {
    this.#worker.postMessage(module);
    this.#worker.onmessage = ({ data: { reply, error } }) => {
      const asker = this.#waiting.shift();
      if (error === undefined) asker?.resolve(reply);
      else asker?.reject(new Error(error));
    };
    this.#worker.onerror = (event) => {
      const error = new Error(`A worker failed: ${event.message ?? "it could not be started"}`);
      for (const asker of this.#waiting.splice(0)) asker.reject(error);
    };
  }

  /**
   * @template {keyof Requests} Ask
   * @param {Ask} ask
   * @param {Requests[Ask][0]} fields
   * @param {Blob} [file] what is to be read
   * @returns {Promise<Requests[Ask][1]>}
   */
  async ask(ask, fields, file) {
    const bytes = new Uint8Array(file ? await file.arrayBuffer() : new ArrayBuffer(0));
    this.#worker.postMessage({ request: JSON.stringify({ ask, ...fields }), bytes });
    return JSON.parse(
      await new Promise((resolve, reject) => this.#waiting.push({ resolve, reject })),
    );
  }

  /** Stops at once, even in the middle of an answer. Those who wait never hear again. */
  end() {
    this.#waiting = [];
    this.#worker.terminate();
  }
}

/** The worker for quick questions, which no search or census holds up. */
export const desk = new Core();

/** Every class and order that can be searched, with its record and the project's best square. */
export const catalogue = await desk.ask("catalogue", {});

export const CORES = navigator.hardwareConcurrency || 1;
