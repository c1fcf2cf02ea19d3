// A list that scrolls, in the place of a half panel.
import { make } from "./elements.js";

/** @typedef {{title: string, entries: string[], height: number, lit: number}} Listing */

export const HALF_WIDTH = 420;

export class ScrollingList {
  #title = make("b");
  #entries = make("div", { role: "group", tabIndex: 0 });
  // An element for each of a thousand words is slow to lay out, so they are one text.
  #words = new Text();
  #shown = "";
  #isScrolled = false; // known without asking the list, which would lay the page out
  element = make("div", { className: "hanoi-half hanoi-listing" }, this.#title, this.#entries);

  constructor() {
    this.#entries.onscroll = () => (this.#isScrolled = this.#entries.scrollTop > 0);
    // The list itself stands for the word that is pressed, by the time the stage hears of it.
    this.#entries.onpointerdown = ({ clientX, clientY }) => {
      this.#entries.dataset.pick = this.#wordAt(clientX, clientY);
    };
  }

  /** @param {Listing} listing */
  draw({ title, entries, height, lit }) {
    this.element.style.aspectRatio = `${HALF_WIDTH} / ${height}`;
    this.#title.textContent = this.#entries.ariaLabel = title;
    delete this.#entries.dataset.pick;
    const shown = `${lit}\t${entries.join("\t")}`;
    if (shown === this.#shown) return; // and so it keeps its place
    this.#shown = shown;
    const areWords = !/[ \n]/.test(shown);
    const all = document.createDocumentFragment();
    entries.slice(0, areWords ? lit : undefined).forEach((text, place) => {
      const entry = make(place < lit ? "mark" : "span", { className: areWords ? "" : "hanoi-board" }, text);
      entry.dataset.pick = text;
      all.append(entry, areWords ? " " : "");
    });
    this.#words.data = areWords ? entries.slice(lit).join(" ") : "";
    this.#entries.replaceChildren(all, this.#words);
    if (this.#isScrolled) this.#entries.scrollTop = 0;
  }

  /** A binary search finds the line, and then the letter is looked for. @param {number} x @param {number} y */
  #wordAt(x, y) {
    const range = new Range();
    const { data } = this.#words;
    /** @param {number} place */
    const boxOf = (place) => {
      range.setStart(this.#words, place);
      range.setEnd(this.#words, place + 1);
      return range.getBoundingClientRect();
    };
    let [low, high] = [0, data.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (boxOf(middle).bottom <= y) low = middle + 1;
      else high = middle;
    }
    for (let place = low; place < data.length && boxOf(place).top <= y; place++) {
      const { left, right } = boxOf(place);
      if (left <= x && x < right && data[place] !== " ") {
        return data.slice(data.lastIndexOf(" ", place) + 1).split(" ", 1)[0];
      }
    }
    return "";
  }
}
