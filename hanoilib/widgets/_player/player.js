// The player shows numbered pictures that Python draws. It knows no puzzle.
//
// A picture is some SVG panels, one shape a line, and a caption. A shape may have:
//   data-key       it glides to its next place, by way of the height data-lift
//   data-pick      a click on it, or Enter, is reported to Python
//   data-carries   a drag from it moves the shape with that key, and is reported
//   data-shortcut  this key picks it

/**
 * @typedef {{panels: string[], caption: string}} Frame
 * @typedef {{id: number, first: string, last: string, plays: boolean, unit: string,
 *   buttons: string[], fields: string[], upload: string, uploadLimit: number,
 *   frame: Frame}} Scene
 * @typedef {{to: string, type: string, scene: number, first: string,
 *   frames?: Frame[]}} Reply
 * @typedef {{get(name: string): any, set(name: string, value: unknown): void,
 *   save_changes(): void, send(message: object): void,
 *   on(event: string, listener: (reply: Reply) => void): void,
 *   off(event: string, listener: (reply: Reply) => void): void}} Model
 * @typedef {(action: object) => void} Report
 */

const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 60];
const SLIDER_STOPS = 2n ** 20n;
const MOST_KEPT = 1500;
const GLIDE_MS = 600;
const PATIENCE_MS = 3000;
const NO_ANSWER =
  "Waiting for Python. If the kernel has been restarted, run this cell again " +
  "(Run ▸ Run All Cells).";
const ICONS = {
  start: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M11 2 5 8l6 6 1.5-1.5L8 8l4.5-4.5z",
  forward: "M5 2l6 6-6 6-1.5-1.5L8 8 3.5 3.5z",
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {HTMLElement} button @param {keyof typeof ICONS} icon @param {string} label */
function dress(button, icon, label) {
  if (button.title === label) return;
  button.title = button.ariaLabel = label;
  button.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
}

/** @param {Element} shape @returns {number[]} */
function placeOf(shape) {
  return (shape.getAttribute("transform")?.match(/-?[\d.]+/g) ?? []).map(Number);
}

/** Up, across and down. @param {SVGElement} shape @param {number[]} from @param {number} ms */
function glide(shape, [x0, y0], ms) {
  const [x1, y1] = placeOf(shape);
  if (x0 === x1 && y0 === y1) return;
  const lift = x0 === x1 ? y0 : Number(shape.dataset.lift ?? y0);
  const up = Math.abs(y0 - lift);
  const across = Math.abs(x1 - x0);
  const whole = up + across + Math.abs(y1 - lift);
  const stops = [
    [x0, y0, 0],
    [x0, lift, up],
    [x1, lift, up + across],
    [x1, y1, whole],
  ];
  shape.animate(
    stops.map(([x, y, way]) => ({ transform: `translate(${x}px, ${y}px)`, offset: way / whole })),
    { duration: ms, easing: "ease-in-out" },
  );
}

/** The panels on the page. */
class Stage {
  element = make("div", { className: "hanoi-stage" });
  /** @type {string[][]} */
  #lines = [];

  /** @param {string[]} panels @param {number} glideMs */
  draw(panels, glideMs) {
    const focus = document.activeElement;
    const picked = this.element.contains(focus) && focus?.getAttribute("data-pick");
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const animation of this.element.getAnimations({ subtree: true })) animation.cancel();
    while (this.element.children.length > panels.length) this.element.lastChild?.remove();
    this.#lines = panels.map((panel, i) => this.#patch(i, panel.split("\n"), still ? 0 : glideMs));
    if (picked) this.find("pick", picked)?.focus({ preventScroll: true });
  }

  /** @param {string} name @param {string} value @returns {SVGElement | null} */
  find(name, value) {
    return this.element.querySelector(`[data-${name}="${CSS.escape(value)}"]`);
  }

  /** Redraws the shapes that changed. @param {number} i @param {string[]} lines @param {number} glideMs */
  #patch(i, lines, glideMs) {
    const old = this.#lines[i] ?? [];
    const changed = lines.map((_, n) => n).slice(1, -1);
    const needed = changed.filter((n) => lines[n] !== old[n]);
    const parsed = make("div", {
      innerHTML: lines[0] + needed.map((n) => lines[n]).join("") + "</svg>",
    }).children[0];
    const holder =
      this.element.children[i] ??
      this.element.appendChild(make("div", {}, parsed.cloneNode(false)));
    const svg = /** @type {SVGSVGElement} */ (holder.children[0]);
    for (const { name, value } of parsed.attributes) {
      if (svg.getAttribute(name) !== value) svg.setAttribute(name, value);
    }
    holder.className = svg.viewBox.baseVal.width > 500 ? "hanoi-full" : "hanoi-half";

    const before = /** @type {SVGElement[]} */ ([...svg.children]);
    /** @type {SVGElement[]} */ ([...parsed.children]).forEach((shape, k) => {
      const gone = before[needed[k] - 1];
      if (!gone) return svg.append(shape);
      gone.replaceWith(shape);
      const { key } = shape.dataset;
      if (glideMs && key && key === gone.dataset.key) glide(shape, placeOf(gone), glideMs);
    });
    for (const shape of before.slice(changed.length)) shape.remove();
    return lines;
  }
}

/** Reports clicks, drags and keys on the stage's shapes. */
class Pointer {
  /** @type {{pick: string, from: DOMPoint, carried: SVGElement | null} | null} */
  #press = null;
  /** @type {SVGElement | null} A dropped shape stays put until Python has answered. */
  dropped = null;

  /** @param {Stage} stage @param {HTMLElement} root @param {Report} report */
  constructor(stage, root, report) {
    this.stage = stage;
    this.report = report;
    stage.element.addEventListener("pointerdown", (event) => this.#down(event));
    stage.element.addEventListener("pointermove", (event) => this.#move(event));
    stage.element.addEventListener("pointerup", (event) => this.#up(event));
    stage.element.addEventListener("pointercancel", () => this.#cancel());
    root.addEventListener("keydown", (event) => this.#key(event));
  }

  settle() {
    this.dropped?.removeAttribute("style");
    this.dropped = null;
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const svg = this.stage.element.querySelector("svg:has([data-pick])");
    const toPanel = /** @type {SVGSVGElement} */ (svg).getScreenCTM()?.inverse();
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(toPanel);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { pick, carries } = /** @type {SVGElement} */ (event.target).dataset;
    if (!pick || event.button !== 0 || !event.isPrimary) return;
    const carried = carries ? this.stage.find("key", carries) : null;
    this.#press = { pick, from: this.#point(event), carried };
    this.stage.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.#press?.carried) return;
    const { from, carried } = this.#press;
    const { x, y } = this.#point(event);
    if (Math.hypot(x - from.x, y - from.y) > 12) {
      carried.style.transform = `translate(${x}px, ${y}px)`;
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#press) return;
    const { pick, carried } = this.#press;
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const to = this.stage.element.contains(under) && under?.getAttribute("data-pick");
    const { x, y } = this.#point(event);
    if (to && to !== pick) {
      this.settle();
      this.dropped = carried;
      this.#press = null;
      this.report({ name: "drag", value: pick, to });
      return;
    }
    this.#cancel();
    if (to) this.report({ name: "pick", value: pick, point: [x, y] });
  }

  #cancel() {
    this.#press?.carried?.removeAttribute("style");
    this.#press = null;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.matches("input, select") || event.repeat || isForJupyter(event)) return;
    const shape = ["Enter", " "].includes(event.key)
      ? target
      : this.stage.find("shortcut", event.key.toLowerCase());
    if (!shape?.dataset.pick) return;
    event.preventDefault();
    this.report({ name: "pick", value: shape.dataset.pick });
  }
}

/** Shift+Enter, Ctrl+S and the like keep their meaning. @param {KeyboardEvent} event */
function isForJupyter({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  return key === "Escape" || (key === "Enter" && shiftKey) || ctrlKey || metaKey || altKey;
}

/** A scene's own buttons and fields. @param {Scene} scene @param {Report} report @param {(text: string) => void} complain */
function sceneControls(scene, report, complain) {
  const fields = scene.fields.map((name) => {
    const input = make("input", {
      type: "text",
      autocomplete: "off",
      spellcheck: false,
      maxLength: 200,
    });
    input.setAttribute("autocapitalize", "off");
    const go = make("button", { ariaLabel: `Enter: ${name}` }, "Enter");
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      report({ name, value: input.value });
      input.select();
    };
    return make("form", { onsubmit }, make("label", {}, name, input), go);
  });
  const buttons = scene.buttons.map((name) =>
    make("button", { onclick: () => report({ name }) }, name),
  );
  if (!scene.upload) return [...fields, ...buttons];

  const chooser = make("input", { type: "file", hidden: true });
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    if (!file) return;
    if (file.size > scene.uploadLimit) {
      complain(
        `${file.name} is over ${scene.uploadLimit / 1e6} MB, the limit for an upload. ` +
          "Name a larger file in a cell instead.",
      );
    } else {
      const reader = new FileReader();
      reader.onload = () =>
        report({
          name: "upload",
          value: file.name,
          data: String(reader.result).split(",")[1] ?? "",
        });
      reader.readAsDataURL(file);
    }
    chooser.value = "";
  };
  return [
    ...fields,
    ...buttons,
    make("button", { onclick: () => chooser.click() }, scene.upload),
    chooser,
  ];
}

/** One player on the page. It asks Python for pictures a little before it needs them. */
class Player {
  #id = Math.random().toString(36);
  /** @type {Map<bigint, Frame>} */
  #frames = new Map();
  #wanted = 0n;
  #shown = 0n;
  #asking = false; // one question at a time, so a drag builds no backlog
  #failed = false;
  #playing = false;
  #due = 0;
  #tick = 0;
  #inputsFor = "";
  /** @type {Record<string, number | undefined>} */
  #timers = {};

  #stage = new Stage();
  #caption = make("p", { className: "hanoi-caption", ariaLive: "polite" });
  #problem = make("p", { className: "hanoi-problem", role: "alert" });
  #inputs = make("div", { className: "hanoi-inputs" });
  #restart = make("button", { onclick: () => this.#jump(0n) });
  #back = make("button", { onclick: () => this.#jump(this.#wanted - 1n) });
  #play = make("button", { onclick: () => this.#setPlaying(!this.#playing) });
  #forward = make("button", { onclick: () => this.#jump(this.#wanted + 1n) });
  #slider = make("input", { type: "range", min: "0" });
  #speed = make(
    "select",
    {},
    ...SPEEDS.map((n) => make("option", { value: `${n}`, selected: n === 1 }, `${n} a second`)),
  );
  #transport = make(
    "div",
    { className: "hanoi-transport" },
    this.#restart,
    this.#back,
    this.#play,
    this.#forward,
    this.#slider,
    make("label", {}, "Speed", this.#speed),
  );
  root = make(
    "div",
    { className: "hanoi-player" },
    make("div", { className: "hanoi-bar" }, this.#transport, this.#inputs),
    this.#stage.element,
    make("div", { className: "hanoi-words" }, this.#caption, this.#problem),
  );
  #pointer = new Pointer(this.#stage, this.root, (action) => this.#report(action));

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    /** @type {Scene} */
    this.scene = model.get("scene");
    this.#slider.oninput = () =>
      this.#jump((BigInt(this.#slider.value) * this.#last) / (this.#stops || 1n), false);
    this.#slider.onkeydown = (event) => this.#sliderKey(event);
    const place = model.get("place");
    this.open();
    this.complain(model.get("problem").text ?? "");
    if (place?.scene === this.scene.id) this.#jump(BigInt(place.index), false);
  }

  get #last() {
    return BigInt(this.scene.last);
  }

  get #stops() {
    return this.#last < SLIDER_STOPS ? this.#last : SLIDER_STOPS;
  }

  /** Starts on the model's scene. */
  open() {
    const scene = (this.scene = this.model.get("scene"));
    this.#wanted = BigInt(scene.first);
    this.#frames = new Map([[this.#wanted, scene.frame]]);
    this.#failed = false;
    this.#transport.hidden = !scene.plays;
    this.#slider.max = `${this.#stops}`;
    this.#slider.ariaLabel = `Choose the ${scene.unit}`;
    dress(this.#restart, "start", "Back to the start");
    dress(this.#back, "back", `One ${scene.unit} back`);
    dress(this.#forward, "forward", `One ${scene.unit} forward`);
    const inputsFor = JSON.stringify([scene.buttons, scene.fields, scene.upload]);
    if (inputsFor !== this.#inputsFor) {
      this.#inputsFor = inputsFor;
      this.#inputs.replaceChildren(
        ...sceneControls(
          scene,
          (action) => this.#report(action),
          (text) => this.complain(text),
        ),
      );
    }
    this.#setPlaying(false);
    const answered = this.#timers.action !== undefined && !scene.plays && !this.#pointer.dropped;
    this.#draw(answered ? GLIDE_MS / 2 : 0);
    this.#later("ahead", 80, () => this.#fetch());
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.to !== this.#id) return;
    this.#cancel(reply.type);
    if (this.#problem.textContent === NO_ANSWER) this.complain("");
    if (reply.type === "action") return this.#pointer.settle();
    this.#asking = false;
    if (reply.scene === this.scene.id) {
      if (!reply.frames) {
        this.#failed = true;
        return this.#setPlaying(false);
      }
      reply.frames.forEach((frame, i) => this.#frames.set(BigInt(reply.first) + BigInt(i), frame));
      this.#forgetFarFrames();
      if (this.#shown !== this.#wanted && this.#frames.has(this.#wanted)) this.#draw(0);
    }
    this.#fetch();
  }

  /** @param {string} text */
  complain(text) {
    if (this.#problem.textContent !== text) this.#problem.textContent = text;
  }

  stop() {
    this.#setPlaying(false);
    Object.keys(this.#timers).forEach((name) => this.#cancel(name));
  }

  /** @param {object} action */
  #report(action) {
    this.complain("");
    this.#send("action", action);
  }

  /** @param {string} type @param {object} message */
  #send(type, message) {
    this.#later(type, PATIENCE_MS, () => {
      this.#asking = false;
      this.complain(NO_ANSWER);
    });
    this.model.send({ type, from: this.#id, ...message });
  }

  /** @param {bigint} index */
  #jump(index, smoothly = true) {
    this.#setPlaying(false);
    if (this.#failed) this.complain("");
    this.#failed = false;
    const next = index < 0n ? 0n : index > this.#last ? this.#last : index;
    const near = next - this.#shown === 1n || this.#shown - next === 1n;
    this.#wanted = next;
    if (this.#frames.has(next)) this.#draw(smoothly && near ? GLIDE_MS * 0.7 : 0);
    // Looking ahead waits for a calm moment, so that it never holds up a drag.
    if (!near) this.#later("ahead", 80, () => this.#fetch());
    this.#fetch();
  }

  /** @param {KeyboardEvent} event */
  #sliderKey(event) {
    const page = this.#last / 10n + 1n;
    /** @type {Record<string, bigint>} */
    const steps = {
      ArrowLeft: -1n,
      ArrowDown: -1n,
      ArrowRight: 1n,
      ArrowUp: 1n,
      PageDown: -page,
      PageUp: page,
      Home: -this.#last,
      End: this.#last,
    };
    if (!(event.key in steps)) return;
    event.preventDefault();
    this.#jump(this.#wanted + steps[event.key]);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    if (playing && this.#wanted === this.#last) this.#jump(0n, false);
    if (this.#playing && !playing) this.#later("place", 0, () => this.#savePlace());
    this.#playing = playing;
    this.root.dataset.playing = `${playing}`;
    this.#caption.ariaLive = playing ? "off" : "polite";
    dress(this.#play, playing ? "pause" : "play", playing ? "Pause" : "Play");
    cancelAnimationFrame(this.#tick);
    this.#due = 0;
    if (playing) this.#tick = requestAnimationFrame((now) => this.#advance(now));
  }

  /** At most one picture for each of the screen's frames: none is skipped. @param {number} now */
  #advance(now) {
    if (this.#wanted === this.#last && this.#shown === this.#last) return this.#setPlaying(false);
    const interval = 1000 / Number(this.#speed.value);
    const ready = this.#shown === this.#wanted && this.#frames.has(this.#wanted + 1n);
    if (ready && now >= this.#due - 4) {
      this.#due = (now - this.#due < interval ? this.#due : now) + interval;
      this.#wanted += 1n;
      this.#draw(interval > 60 ? Math.min(GLIDE_MS, interval * 0.85) : 0);
    }
    this.#fetch();
    this.#tick = requestAnimationFrame((later) => this.#advance(later));
  }

  /** @param {number} glideMs */
  #draw(glideMs) {
    const frame = /** @type {Frame} */ (this.#frames.get(this.#wanted));
    this.#shown = this.#wanted;
    this.#stage.draw(frame.panels, glideMs);
    this.#caption.textContent = frame.caption;
    this.root.dataset.index = `${this.#shown}`;
    const stop = this.#last && (this.#shown * this.#stops + this.#last - 1n) / this.#last;
    this.#slider.value = `${stop}`;
    this.#slider.ariaValueText = `${this.scene.unit} ${this.#shown} of ${this.#last}`;
    // Each message makes JupyterLab redraw its status, so playing sends few.
    if (!this.#playing || this.#timers.place === undefined) {
      this.#later("place", this.#playing ? 2000 : 100, () => this.#savePlace());
    }
  }

  /** The kernel keeps the place, so that it outlasts a reload of the page. */
  #savePlace() {
    const untouched =
      `${this.#shown}` === this.scene.first && this.model.get("place")?.scene !== this.scene.id;
    if (untouched) return;
    this.model.set("place", { scene: this.scene.id, index: `${this.#shown}` });
    this.model.save_changes();
  }

  /** Asks for the wanted picture or, failing that, for the nearest ones missing. */
  #fetch() {
    if (this.#asking || this.#failed) return;
    const here = this.#wanted;
    const calm = this.#timers.ahead === undefined || this.#playing;
    const ahead = 12 + (this.#playing ? 4 * Number(this.#speed.value) : 0);
    const offsets = calm ? [...Array(ahead + 1).keys(), -3, -2, -1] : [0];
    const first = offsets
      .map((offset) => here + BigInt(offset))
      .find((index) => index >= 0n && index <= this.#last && !this.#frames.has(index));
    if (first === undefined) return;
    this.#asking = true;
    const count = first === here ? 1 : first < here ? 3 : ahead;
    this.#send("frames", { scene: this.scene.id, first: `${first}`, count });
  }

  #forgetFarFrames() {
    if (this.#frames.size <= MOST_KEPT) return;
    for (const index of this.#frames.keys()) {
      if (Math.abs(Number(index - this.#wanted)) > MOST_KEPT / 3) this.#frames.delete(index);
    }
  }

  /** @param {string} name @param {number} ms @param {() => void} work */
  #later(name, ms, work) {
    this.#cancel(name);
    this.#timers[name] = window.setTimeout(() => {
      this.#cancel(name);
      work();
    }, ms);
  }

  /** @param {string} name */
  #cancel(name) {
    clearTimeout(this.#timers[name]);
    this.#timers[name] = undefined;
  }
}

/** Makes the stock controls around the player fit for keyboard and screen reader. @param {Element} view */
function adopt(view) {
  // JupyterLab would take the arrow keys, and read letters as commands.
  view.addEventListener("keydown", (event) => {
    if (!isForJupyter(/** @type {KeyboardEvent} */ (event))) event.stopPropagation();
  });
  for (const slider of view.querySelectorAll(".widget-slider")) {
    const label = slider.querySelector("label")?.textContent ?? "";
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", label);
  }
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const player = new Player(model);
    /** @type {[string, (reply: Reply) => void][]} */
    const listeners = [
      ["change:scene", () => player.open()],
      ["change:problem", () => player.complain(model.get("problem").text ?? "")],
      ["msg:custom", (reply) => player.receive(reply)],
    ];
    for (const [event, listener] of listeners) model.on(event, listener);
    el.append(player.root);
    // The view around the player is put together after this returns.
    const placed = new ResizeObserver(() => {
      if (!el.isConnected) return;
      adopt(el.closest(".hanoi-view") ?? el);
      placed.disconnect();
    });
    placed.observe(player.root);
    return () => {
      placed.disconnect();
      player.stop();
      for (const [event, listener] of listeners) model.off(event, listener);
    };
  },
};
