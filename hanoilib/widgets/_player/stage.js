// The picture on the page: SVG panels, one shape a line, and perhaps a list.
//
// A shape with data-key glides to its next place, by way of the height data-lift.
import { make } from "./elements.js";
import { HALF_WIDTH, ScrollingList } from "./listing.js";

/**
 * @typedef {{panels: string[], caption: string, listing?: import("./listing.js").Listing}} Frame
 * @typedef {{lines: string[], places: number[], parsed: SVGSVGElement}} Change
 */

const LESS_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element} shape @returns {number[]} */
function placeOf(shape) {
  return (shape.getAttribute("transform")?.match(/-?[\d.]+/g) ?? []).map(Number);
}

/** Up, across and down. @param {SVGElement} shape @param {number[]} from @param {number} ms */
function glide(shape, [x0, y0], ms) {
  const [x1, y1] = placeOf(shape);
  if (x0 === x1 && y0 === y1) return [];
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
  const animation = shape.animate(
    stops.map(([x, y, way]) => ({ transform: `translate(${x}px, ${y}px)`, offset: way / whole })),
    { duration: ms, easing: "ease-in-out" },
  );
  return [animation];
}

/** The shapes of a panel that differ from the old lines. @param {string[]} old @param {string} panel @returns {Change} */
function change(old, panel) {
  const [opening, ...lines] = panel.split("\n").slice(0, -1);
  const places = [...lines.keys()].filter((n) => lines[n] !== old[n]);
  const innerHTML = `${opening}${places.map((n) => lines[n]).join("")}</svg>`;
  return { lines, places, parsed: /** @type {SVGSVGElement} */ (make("div", { innerHTML }).children[0]) };
}

export class Stage {
  element = make("div", { className: "hanoi-stage" });
  /** @type {string[][]} */
  #lines = [];
  #list = new ScrollingList();
  /** @type {Animation[]} */
  #glides = [];
  /** @type {{frame: Frame, changes: Change[]} | null} */
  #prepared = null;

  /** Reads a frame while there is time, so that a step to it is quick. @param {Frame} frame */
  prepare(frame) {
    if (this.#prepared?.frame !== frame) {
      this.#prepared = { frame, changes: frame.panels.map((panel, i) => change(this.#lines[i] ?? [], panel)) };
      if (frame.listing && this.#list.element.parentNode) this.#list.prepare(frame.listing);
    }
    return this.#prepared.changes;
  }

  /** @param {Frame} frame @param {number} glideMs */
  draw(frame, glideMs) {
    const { listing } = frame;
    const changes = this.prepare(frame);
    const focus = document.activeElement;
    const picked = this.element.contains(focus) && focus?.getAttribute("data-pick");
    this.#prepared = null;
    for (const animation of this.#glides.splice(0)) animation.cancel();
    if (!listing || changes.length !== this.#lines.length) this.#list.element.remove();
    if (changes.length < this.#lines.length) {
      for (const holder of [...this.element.children].slice(changes.length)) holder.remove();
    }
    changes.forEach((each, i) => this.#patch(i, each, LESS_MOTION.matches ? 0 : glideMs));
    this.#lines = changes.map(({ lines }) => lines);
    if (listing) {
      if (!this.#list.element.parentNode) this.element.append(this.#list.element);
      this.#list.draw(listing);
    }
    this.fit();
    if (picked) this.find("pick", picked)?.focus({ preventScroll: true });
  }

  /** On a full screen, the styles need the picture's proportions. */
  fit() {
    if (!document.fullscreenElement?.contains(this.element)) return;
    const { width, height } = this.element.getBoundingClientRect();
    if (height) this.element.style.setProperty("--shape", (width / height).toFixed(2));
  }

  /** @param {string} name @param {string} value @returns {SVGElement | null} */
  find(name, value) {
    return this.element.querySelector(`[data-${name}="${CSS.escape(value)}"]`);
  }

  /** Redraws the shapes that changed. @param {number} i @param {Change} change @param {number} glideMs */
  #patch(i, { lines, places, parsed }, glideMs) {
    const holder = this.element.children[i] ?? this.element.appendChild(make("div", {}, parsed.cloneNode(false)));
    const svg = holder.children[0];
    for (const { name, value } of parsed.attributes) {
      if (svg.getAttribute(name) !== value) svg.setAttribute(name, value);
    }
    holder.classList.toggle("hanoi-full", parsed.viewBox.baseVal.width > HALF_WIDTH);
    holder.classList.toggle("hanoi-half", parsed.viewBox.baseVal.width <= HALF_WIDTH);
    holder.classList.toggle("hanoi-tall", "rows" in parsed.dataset);

    const before = /** @type {SVGElement[]} */ ([...svg.children]);
    /** @type {SVGElement[]} */ ([...parsed.children]).forEach((shape, k) => {
      const gone = before[places[k]];
      if (!gone) return svg.append(shape);
      gone.replaceWith(shape);
      const { key } = shape.dataset;
      if (glideMs && key && key === gone.dataset.key) this.#glides.push(...glide(shape, placeOf(gone), glideMs));
    });
    for (const shape of before.slice(lines.length)) shape.remove();
  }
}
