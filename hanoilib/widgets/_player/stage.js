// The picture on the page: SVG panels, one shape a line, and perhaps a list.
//
// A shape with data-key glides to its next place, by way of the height data-lift.
import { make } from "./elements.js";

/**
 * @typedef {{title: string, entries: string[], height: number, marked: string[],
 *   picks: boolean}} Listing
 * @typedef {{panels: string[], caption: string, listing?: Listing}} Frame
 */

const HALF_WIDTH = 420;
const FIRST_ENTRIES = 60;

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

/** A list that scrolls, in the place of a half panel. */
class ScrollingList {
  #title = make("b");
  #entries = make("div", { role: "group", tabIndex: 0 });
  #shown = "";
  #rest = 0;
  element = make("div", { className: "hanoi-half hanoi-listing" }, this.#title, this.#entries);

  /** @param {Listing} listing */
  draw({ title, entries, height, marked, picks }) {
    const lit = new Set(marked);
    const spans = (/** @type {string[]} */ texts) =>
      texts.map((text) => {
        const span = make(lit.has(text) ? "mark" : "span", {}, text);
        if (text.includes("\n")) span.className = "hanoi-board";
        if (picks) span.dataset.pick = text;
        return span;
      });
    const isNew = this.#shown !== (this.#shown = entries.join("\n"));
    this.element.style.aspectRatio = `${HALF_WIDTH} / ${height}`;
    this.#title.textContent = this.#entries.ariaLabel = title;
    // A long list is slow to lay out, so most of it waits until the steps have stopped.
    if (isNew) this.#entries.replaceChildren(...spans(entries.slice(0, FIRST_ENTRIES)));
    clearTimeout(this.#rest);
    this.#rest = window.setTimeout(() => this.#fill(spans(entries), isNew), isNew ? 60 : 0);
  }

  /** @param {HTMLElement[]} spans @param {boolean} isNew */
  #fill(spans, isNew) {
    const list = this.#entries;
    const top = list.scrollTop;
    const all = document.createDocumentFragment();
    for (const span of spans) all.append(span);
    list.replaceChildren(all);
    const marked = list.querySelector("mark")?.offsetTop ?? 0;
    list.scrollTop = isNew ? marked - list.clientHeight / 3 : top;
  }
}

export class Stage {
  element = make("div", { className: "hanoi-stage" });
  /** @type {string[][]} */
  #lines = [];
  #list = new ScrollingList();

  /** @param {Frame} frame @param {number} glideMs */
  draw({ panels, listing }, glideMs) {
    const focus = document.activeElement;
    const picked = this.element.contains(focus) && focus?.getAttribute("data-pick");
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const animation of this.element.getAnimations({ subtree: true })) animation.cancel();
    if (!listing || panels.length !== this.#lines.length) this.#list.element.remove();
    if (panels.length < this.#lines.length) {
      for (const holder of [...this.element.children].slice(panels.length)) holder.remove();
    }
    this.#lines = panels.map((panel, i) => this.#patch(i, panel.split("\n"), still ? 0 : glideMs));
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
    svg.removeAttribute("data-rows");
    for (const { name, value } of parsed.attributes) {
      if (svg.getAttribute(name) !== value) svg.setAttribute(name, value);
    }
    holder.className = svg.viewBox.baseVal.width > HALF_WIDTH ? "hanoi-full" : "hanoi-half";
    holder.classList.toggle("hanoi-tall", "rows" in svg.dataset);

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
