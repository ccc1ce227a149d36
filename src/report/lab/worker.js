// A worker. Its first message is the compiled module; it answers each of the others in turn.

self.onmessage = ({ data: module }) => {
  wasm_bindgen.initSync({ module });
  const lab = new wasm_bindgen.Lab();
  self.onmessage = ({ data: { request, bytes } }) => {
    try {
      self.postMessage({ reply: lab.answer(request, bytes) });
    } catch (error) {
      self.postMessage({ error: String(error) });
    }
  };
};
