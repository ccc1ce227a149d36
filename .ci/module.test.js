// The committed module must answer as one that was just built, into the folder $FRESH.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { gunzipSync } from "node:zlib";

const project = new URL("..", import.meta.url).pathname;
const committed = `${project}/src/report/lab/built`;

/** @type {(folder: string) => Buffer} */
const unpack = (folder) =>
  gunzipSync(Buffer.from(readFileSync(`${folder}/module.wasm.gz.base64`, "utf8"), "base64"));

/** @type {(folder: string) => (request: object, bytes?: Uint8Array) => string} */
function load(folder) {
  /** @type {typeof wasm_bindgen} */
  const glue = new Function(`${readFileSync(`${folder}/glue.js`)}; return wasm_bindgen`)();
  glue.initSync({ module: new WebAssembly.Module(new Uint8Array(unpack(folder))) });
  const lab = new glue.Lab();
  return (request, bytes = new Uint8Array()) => {
    try {
      return lab.answer(JSON.stringify(request), bytes);
    } catch (error) {
      // A refusal is a string; anything else is a panic.
      if (typeof error !== "string") throw error;
      return JSON.stringify({ error });
    }
  };
}

const [old, fresh] = [committed, process.env.FRESH ?? assert.fail("set FRESH")].map(load);

/** @type {(request: object, bytes?: Uint8Array) => string} */
function both(request, bytes) {
  const reply = fresh(request, bytes);
  const difference = `run bindings/web/build: the answer to ${JSON.stringify(request)} has changed`;
  assert.ok(old(request, bytes) === reply, difference);
  return reply;
}

test("the records and best squares are viewed, edited and drawn alike", () => {
  /** @type {Shelf[]} */
  const shelves = JSON.parse(both({ ask: "catalogue" }));
  const squares = shelves.flatMap(({ best }) => (best ? [best.square] : []));
  assert.ok(squares.length > 20);
  for (const square of squares) {
    both({ ask: "draw", square });
    for (const edit of [undefined, { swap: [1, 7] }, "rotate", "transpose", "complement"]) {
      both({ ask: "view", square, class: edit ? "magic" : "ultramagic", edit });
    }
  }
});

test("the test files are read alike", () => {
  const files = readdirSync(`${project}/tests/data`, { recursive: true, withFileTypes: true });
  assert.ok(files.length > 20);
  for (const { name, parentPath } of files.filter((file) => file.isFile())) {
    const bytes = readFileSync(`${parentPath}/${name}`);
    both({ ask: "read", name, shape: "" }, bytes);
    both({ ask: "import", name }, bytes);
  }
});

test("searches go alike", () => {
  const classes = ["magic", "semi-magic", "associative", "pandiagonal", "number"];
  const goals = classes.flatMap((name) => [6, 7, 12, 21].map((order) => ({ class: name, order })));
  const painted = { class: "magic", order: 6, pattern: "ww../w.../...w/..ww" };
  for (const goal of [...goals, painted]) {
    both({ ask: "begin", ...goal, seed: 1 });
    for (let slice = 0; slice < 5; slice++) both({ ask: "advance", steps: 20_000 });
  }
});

test("censuses count alike", () => {
  for (const name of ["magic", "semi-magic", "associative", "concentric"]) {
    both({ ask: "tally", order: 4, class: name, shard: 0, shards: 1 });
    both({ ask: "tally", order: 5, class: name, shard: 7, shards: 2000 });
  }
});

test("the module names no folder of the machine that built it", () => {
  const text = unpack(committed).toString("latin1");
  assert.equal(text.match(/\/(root|home|Users|tmp|work)\/|\.cargo|index\.crates/)?.[0], undefined);
});
