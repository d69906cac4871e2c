// The notebook's player. Everything from a frame is set as text, and never parsed as HTML.
async function (root, { frames, fps, stride }) {
  const MAX_CELL_SIZE = 24; // pixels
  const MAX_PICTURE_HEIGHT = 600;
  const MIN_FRAMES_TO_AUTOPLAY = 5;

  function element(tag, style, parent, properties = {}) {
    const made = Object.assign(document.createElement(tag), properties);
    made.style.cssText = style;
    parent.append(made);
    return made;
  }

  // The inverse of encoding.py.
  async function decode(base64) {
    const packed = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    let offset = bytes.indexOf(10) + 1;
    const frame = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
    [frame.left, frame.top, frame.width, frame.height] = frame.box;
    const count = frame.width * frame.height;
    for (const layer of frame.layers) {
      layer.cells = new Uint16Array(count);
      for (const shift of [0, 8]) {
        const plane = bytes.subarray(offset, (offset += count));
        for (let cell = 0; cell < count; cell++) {
          if (cell >= frame.width) plane[cell] += plane[cell - frame.width];
          layer.cells[cell] |= plane[cell] << shift;
        }
      }
    }
    return frame;
  }

  function topLayer(frame, cell) {
    return frame.layers.findLast((layer) => layer.colors[layer.cells[cell]]) ?? frame.layers[0];
  }

  function drawPixels(frame) {
    const { width, height } = frame;
    const side = Math.max(Math.min(MAX_CELL_SIZE, Math.floor(MAX_PICTURE_HEIGHT / height)), 1);
    const style = `display:block;width:${width * side}px;max-width:100%;image-rendering:pixelated`;
    const canvas = element("canvas", `${style};background:#10121c`, stage, { width, height });
    const image = new ImageData(width, height);
    for (let cell = 0; cell < width * height; cell++) {
      const layer = topLayer(frame, cell);
      const color = layer.colors[layer.cells[cell]];
      if (color) image.data.set([...color, 255], 4 * cell);
    }
    canvas.getContext("2d").putImageData(image, 0, 0);
  }

  function drawText(frame) {
    const text = element("pre", "margin:0;padding:0;font:14px/1.15 monospace;white-space:pre", stage);
    for (let cell = 0; cell < frame.width * frame.height; cell++) {
      const layer = topLayer(frame, cell);
      const color = layer.colors[layer.cells[cell]];
      const textContent = layer.chars[layer.cells[cell]];
      element("span", `font:inherit;color:${color ? `rgb(${color})` : "inherit"}`, text, { textContent, cell });
      if ((cell + 1) % frame.width === 0) text.append("\n");
    }
  }

  function cellUnder(event) {
    if (event.target.tagName !== "CANVAS") return event.target.cell;
    const column = Math.floor((event.offsetX / event.target.clientWidth) * shown.width);
    const row = Math.floor((event.offsetY / event.target.clientHeight) * shown.height);
    return Math.min(row, shown.height - 1) * shown.width + Math.min(column, shown.width - 1);
  }

  function describe(cell) {
    if (!(cell < shown.width * shown.height)) return "";
    const column = cell % shown.width;
    const across = shown.columns ? shown.columns[column] : shown.left + column;
    const row = shown.top + Math.floor(cell / shown.width);
    const down = shown.isFlipped ? -row : row;
    const numbers = { across, down };
    const field = (_, name, sign) => (sign && numbers[name] >= 0 ? "+" : "") + numbers[name];
    const place = shown.place.replace(/\{(\w+)(:\+)?\}/g, field); // as Python's str.format does
    const values = shown.layers.map((layer) => {
      const value = layer.values[layer.cells[cell]] || "nothing";
      return `${layer.name} ${layer.isExact ? "" : "about "}${value}`.trim();
    });
    return `${place}: ${values.join(", ")}`;
  }

  async function goTo(wanted) {
    slider.value = wanted;
    const index = slider.valueAsNumber;
    const frame = await decode(frames[index]);
    if (index !== slider.valueAsNumber) return;
    shown = frame;
    stage.replaceChildren();
    if (frame.width * frame.height) (frame.isText ? drawText : drawPixels)(frame);
    caption.textContent = frame.caption;
    const spans = frame.layers.filter((layer) => layer.span);
    const thinning = stride > 1 ? [`1 frame in ${stride} kept`] : [];
    const ramps = spans.map((layer) => `${layer.name} ${layer.span}`.trim());
    position.textContent = [`frame ${frame.number}`, ...thinning, ...ramps].join(" | ");
    value.textContent = describe(pointed);
  }

  function pause() {
    run = null;
    toggle.textContent = "Play";
  }

  async function play() {
    const thisRun = (run = {});
    toggle.textContent = "Pause";
    let index = slider.valueAsNumber === frames.length - 1 ? 0 : slider.valueAsNumber;
    for (; run === thisRun && index < frames.length; index++) {
      await Promise.all([goTo(index), new Promise((wake) => setTimeout(wake, 1000 / fps))]);
    }
    if (run === thisRun) pause();
  }

  function seek(index) {
    pause();
    goTo(index);
  }

  let shown, pointed, run;
  root.replaceChildren();
  const bar = element("div", "display:flex;gap:6px;align-items:center;flex-wrap:wrap", root);
  const button = (textContent, title, onclick) =>
    element("button", "min-width:2.5em", bar, { textContent, title, onclick });
  const toggle = button("Play", "Play or pause", () => (run ? pause() : play()));
  toggle.style.width = "4.5em";
  button("<", "Previous frame", () => seek(slider.valueAsNumber - 1));
  button(">", "Next frame", () => seek(slider.valueAsNumber + 1));
  const range = { type: "range", min: 0, max: frames.length - 1, value: 0, title: "Frame" };
  const slider = element("input", "width:240px;max-width:40%", bar, range);
  slider.oninput = () => seek(slider.valueAsNumber);
  const position = element("span", "", bar);
  const caption = element("div", "min-height:1.4em;white-space:pre-wrap", root);
  const stage = element("div", "overflow-x:auto", root);
  const value = element("div", "min-height:1.4em;font-family:monospace", root);
  stage.onpointermove = (event) => (value.textContent = describe((pointed = cellUnder(event))));
  stage.onpointerleave = () => (value.textContent = describe((pointed = undefined)));
  await goTo(0);
  if (frames.length >= MIN_FRAMES_TO_AUTOPLAY) play();
}
