// A case on the page, live: messages, notices and cards. The widget and the console both use it.

import { CLOCK, element, fill, format, operate } from "./cards.js";
import { Feed } from "./feed.js";

const BURST = 5000;

export class Timeline {
  cards = new Map();
  ended = new Set();
  following = true;
  life = new AbortController();

  // `me` is "customer" or "staff". `render(event)` may return a node, null to hide, or undefined for the default.
  constructor(root, desk, caseId, options = {}) {
    Object.assign(this, { root, desk, options });
    const { signal } = this.life;
    // Whatever is not stored yet goes in the tail, below every event.
    this.tail = element("div", "td-tail");
    root.replaceChildren(this.tail);
    root.classList.add("td-timeline");
    Object.assign(root, { role: "log", tabIndex: 0 });
    root.addEventListener("scroll", () => this.scrolled(), { signal });
    root.addEventListener("load", () => this.follow(), { signal, capture: true });
    this.resizes = new ResizeObserver(() => this.follow());
    this.resizes.observe(root);
    root.addEventListener("submit", () => this.toEnd(false), { signal });
    operate(root, desk, () => this.feed.catchUp(), signal);
    this.feed = new Feed(desk, caseId, {
      onEvent: (event) => this.add(event),
      onSignal: (frame) => (frame.kind === "delta" ? this.write(frame) : options.onSignal?.(frame)),
      onStatus: (status) => options.onStatus?.(status),
    });
  }

  add(event) {
    // Text that the reader has been watching stays where it is.
    const streamed = Boolean(this.draft) && Date.now() - this.draftBegan > 1500;
    if (event.author === "assistant" && ["message", "turn_end"].includes(event.kind)) this.dropDraft();
    let node = this.options.render?.(event);
    if (node === undefined) node = event.card ? this.card(event) : this.words(event);
    if (node && !node.isConnected) this.place(node, event, streamed);
    if (event.kind === "turn_end") this.burst = this.spokenAt = undefined;
    this.options.onEvent?.(event, node);
    this.settling = true;
    this.follow();
  }

  // A burst is what the desk sends in one go, from its first card on. The view stops at its top.
  place(node, event, streamed) {
    const at = Date.parse(event.created_at);
    const spoken = event.kind === "message";
    if (at - this.burst?.at > BURST || (spoken && event.author !== "assistant")) this.burst = null;
    if (!this.burst) this.anchor = null;
    this.markDay(event.created_at);
    node.dataset.seq = event.seq;
    if (event.visibility) node.dataset.visibility = event.visibility;

    if (spoken && this.burst && !this.burst.introduced && !streamed && this.options.me === "customer") {
      // Words stored along with cards introduce them, and would go unread below a long list.
      this.burst.node.before(node);
      this.burst.introduced = true;
      this.anchor &&= node;
    } else (this.draft ?? this.tail).before(node);
    if (event.card && event.card.type !== "progress" && !this.burst) {
      this.burst = { node, at, introduced: at - this.spokenAt < BURST };
      if (this.feed.status) this.anchor = this.burst.introduced ? this.speech : node;
    }
    // The first of the messages that come in a row: "your flight is cancelled", before "here are others".
    if (!(at - this.spokenAt < BURST)) this.speech = node;
    this.spokenAt = spoken && event.author === "assistant" ? at : undefined;

    if (spoken && event.author === this.options.me) this.toEnd(false);
    else if (!this.following) this.root.classList.add("td-behind");
  }

  card({ card }) {
    const slot = this.cards.get(card.id) ?? element("div", "td-slot");
    this.cards.set(card.id, slot);
    const focused = slot.contains(document.activeElement);
    fill(slot, card.html, this.desk);
    if (focused) Object.assign(slot, { tabIndex: -1 }).focus({ preventScroll: true });
    return slot;
  }

  words(event) {
    if (!event.html) return null;
    if (!["message", "note"].includes(event.kind)) return element("div", "td-notice", event.text);
    const mine = (event.author === "customer") === (this.options.me === "customer");
    const node = element("div", mine ? "td-message td-mine" : "td-message");
    Object.assign(node.dataset, { author: event.author, kind: event.kind });
    const name = event.author === "customer" ? "" : event.name;
    const meta = element("div", "td-meta");
    meta.append(element("span", "", [name, format(event.created_at, CLOCK)].filter(Boolean).join(" · ")));
    node.append(fill(element("div", "td-bubble td-prose"), event.html, this.desk), meta);
    return node;
  }

  markDay(when) {
    const day = new Date(when).toDateString();
    if (day === this.day) return;
    this.day = day;
    const label = format(when, { weekday: "short", month: "short", day: "numeric" });
    (this.draft ?? this.tail).before(element("div", "td-notice td-day", label));
  }

  // A reply as it is written. The stored message replaces it; one that never comes takes it away.
  write({ stream, text }) {
    if (this.ended.has(stream)) return;
    if (stream !== this.stream) {
      this.dropDraft();
      this.stream = stream;
      this.draftBegan = Date.now();
      this.draft = element("div", this.options.me === "customer" ? "td-message td-draft" : "td-message td-draft td-mine");
      this.draft.dataset.author = "assistant";
      this.draft.ariaHidden = "true";
      this.draft.append(element("div", "td-bubble"));
      this.tail.before(this.draft);
    }
    this.draft.firstChild.append(text);
    clearTimeout(this.draftExpiry);
    this.draftExpiry = setTimeout(() => this.dropDraft(), 20000);
    this.follow();
  }

  dropDraft() {
    this.ended.add(this.stream);
    this.draft?.remove();
    this.draft = this.stream = undefined;
  }

  // Keep the newest in view, but stop at the top of a new card, so that a long list is read from its start.
  follow() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      const { root, anchor } = this;
      this.settling = false;
      if (!this.following) return;
      const top = anchor && anchor.getBoundingClientRect().top - root.getBoundingClientRect().top + root.scrollTop;
      root.scrollTop = anchor ? top - 12 : root.scrollHeight;
      this.placed = root.scrollTop;
    });
  }

  scrolled() {
    const { scrollHeight, scrollTop, clientHeight } = this.root;
    // The browser moves the view as cards shrink and grow, and that is not the reader scrolling away.
    if (scrollTop === this.placed || this.settling) return;
    this.following = scrollHeight - scrollTop - clientHeight < 80;
    this.anchor = this.placed = null;
    if (this.following) this.root.classList.remove("td-behind");
  }

  toEnd(now = true) {
    this.following = true;
    this.anchor = null;
    this.placed = this.root.scrollTop;
    this.root.classList.remove("td-behind");
    if (now) this.follow();
  }

  close() {
    this.feed.close();
    this.life.abort();
    this.resizes.disconnect();
    this.root.classList.remove("td-behind");
  }
}
