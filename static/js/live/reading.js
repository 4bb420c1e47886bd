// Where the reader is in a scrolling log. New entries follow along only if they are at its end.
import * as missed from "../recording/missed.js";
import { say } from "../shared/messages.js";
import { local } from "../shared/nodes.js";
import { load, save } from "../shared/store.js";

const NEAR = 48;

export class Scroller {
  #pinned = false;

  constructor(name) {
    this.box = document.getElementById(name);
    this.log = this.box.querySelector("[data-log]");
    this.card = this.box.querySelector("#move");
    this.news = document.querySelector(`[data-news="${name}"]`);
    this.news.addEventListener("click", () => {
      this.toEnd();
      (this.card ?? this.box).focus({ preventScroll: true });
    });
    let top = 0;
    this.box.addEventListener("scroll", () => {
      // The card may have grown since this scroll, so only going up lets go of the end.
      this.#pinned = this.#below < 2 || (this.#pinned && this.box.scrollTop >= top);
      top = this.box.scrollTop;
      if (this.atEnd) this.news.hidden = true;
      this.#signBelow();
    });
    // A growing field, an opened fold or a rising keyboard must not push the card's button away.
    const sizes = new ResizeObserver(() => {
      if (this.#pinned && this.#cardFits) this.box.scrollTop = this.box.scrollHeight;
      this.#pinned = this.#below < 2;
      this.#signBelow();
    });
    for (const node of [this.box, this.card ?? this.log]) sizes.observe(node);
    // Whatever folds above the card moves it, without a scroll.
    const above = new ResizeObserver(() => this.#signBelow());
    for (const node of this.box.children) above.observe(node);
  }

  #signBelow() {
    if (this.card) this.box.toggleAttribute("data-below", this.#offset(this.card, "bottom") > this.box.clientHeight + 16);
  }

  /** How far below the top of the view a node's top, or bottom, lies. */
  #offset(node, edge = "top") {
    return node.getBoundingClientRect()[edge] - this.box.getBoundingClientRect().top;
  }

  get #below() {
    return this.box.scrollHeight - this.box.scrollTop - this.box.clientHeight;
  }

  get #cardFits() {
    return (this.card?.offsetHeight ?? 0) + NEAR < this.box.clientHeight;
  }

  get atEnd() {
    return this.#below < NEAR || this.#offset(this.log, "bottom") < this.box.clientHeight - NEAR;
  }

  /** To the end; but of a tall card show the start, under the newest entries. */
  toEnd(first = this.log.lastElementChild ?? this.box.querySelector(".prologue")) {
    const fresh = first && this.card ? this.#offset(this.card) - this.#offset(first) : 0;
    const above = Math.min(fresh + 12, this.box.clientHeight / 2);
    this.box.scrollTop = this.#cardFits || !this.card ? this.box.scrollHeight : this.box.scrollTop + this.#offset(this.card) - above;
    this.#pinned = this.#below < 2;
    this.news.hidden = true;
  }

  show(node) {
    this.#pinned = false;
    this.box.scrollTop += this.#offset(node) - NEAR;
  }

  /** Loads earlier pages until the log reaches back to an entry, or `pages` of them have come. */
  async reachBack(sequence, pages) {
    for (; pages > 0 && Number(this.log.querySelector("[data-entry]")?.dataset.entry) > sequence; pages--) {
      const older = this.log.querySelector(".older a");
      if (!older) break;
      await htmx.ajax("GET", older.getAttribute("hx-get"), { target: older.parentNode, swap: "outerHTML" });
    }
  }

  /** Call before a change. The function that it returns puts the view right afterwards. */
  hold() {
    const active = document.activeElement;
    const typing = this.box.contains(active) && active.matches("textarea, input[type=text]") && active;
    const [atEnd, pinned] = [this.atEnd, this.#below < NEAR];
    const anchor = (atEnd && typing) || [...this.log.querySelectorAll("[data-entry]")].find((entry) => this.#offset(entry, "bottom") > 0);
    const before = anchor && this.#offset(anchor);
    const height = this.log.offsetHeight;
    return ({ added, moved = false } = {}) => {
      const grown = pinned && this.log.offsetHeight > height; // as when a passage is given a picture
      if (anchor?.isConnected) this.box.scrollTop += this.#offset(anchor) - before;
      if (atEnd && (added || moved || grown) && !(typing && typing.isConnected)) this.toEnd(added);
      else if (added && !atEnd) this.news.hidden = false;
    };
  }
}

/** Remembers how far the story has been read, and marks that place on a return. */
export class Bookmark {
  #behind = false; // the tab has been hidden, and may not have heard all that it missed
  #placing;

  constructor(story, session) {
    this.story = story;
    this.key = `read:${session}`;
    story.box.addEventListener("scroll", () => this.note());
    document.addEventListener("visibilitychange", () => {
      this.#behind = true;
      this.arrived();
    });
  }

  /** After a frame with passages, which may be those that a hidden tab missed. */
  arrived() {
    if (this.#behind && !document.hidden) this.#placing = this.place();
  }

  /** The server has nothing more to send. */
  async caughtUp() {
    if (!this.#behind || document.hidden) return;
    await this.#placing;
    this.#behind = document.hidden;
    this.note();
  }

  get #entries() {
    return [...this.story.log.querySelectorAll("[data-entry]")];
  }

  get #last() {
    return Number(this.story.log.lastElementChild?.dataset.entry ?? 0);
  }

  note() {
    const last = this.#last;
    const looking = !document.hidden && !this.#behind && getComputedStyle(this.story.box).visibility === "visible";
    if (looking && this.story.atEnd && last !== load(this.key)) save(this.key, last);
  }

  async place() {
    // They may have played on from another device since.
    const read = Math.max(load(this.key), document.querySelector("[data-last-heard]")?.dataset.lastHeard ?? 0);
    // A first visit may never reach the end: a host's stays on the invites above the story.
    if (!read && load(this.key) === null) return save(this.key, this.#last);
    await this.story.reachBack(read, 5);
    const first = this.#entries.find((entry) => Number(entry.dataset.entry) > read);
    if (!first) return;
    this.story.log.querySelector(".unread")?.remove();
    const mark = local("li", { className: "unread", textContent: say("unread") });
    missed.offer(mark, this.story, read);
    first.before(mark);
    const end = (this.story.toEnd(), this.story.box.scrollTop);
    this.story.show(mark);
    this.story.box.scrollTop = Math.min(end, this.story.box.scrollTop);
    this.story.news.hidden = this.story.atEnd;
    this.note();
  }
}
