// Outgoing messages, sent in order until the desk has each. Text is saved first, so it outlives a reload.

import { element } from "../cards/cards.js";
import { newId } from "../cards/desk.js";
import { $, explain, words } from "./page.js";

export class Queue {
  items = [];

  // `chat` has `caseId`, `opened(id)`, `sent()` and `edit(text)`.
  constructor(visitor, chat) {
    Object.assign(this, { visitor, chat });
    this.items = Object.entries(visitor.state).filter(([key]) => key.startsWith("queued:")).map(([, item]) => item);
    // Storage gives its keys in any order.
    this.items.sort((one, other) => (one.at ?? 0) - (other.at ?? 0));
    addEventListener("online", () => this.flush());
  }

  add(text, file) {
    const at = Math.max(Date.now(), (this.items.at(-1)?.at ?? 0) + 1);
    const item = { id: newId(), at, text, file, caseId: this.chat.caseId };
    this.items.push(item);
    this.keep(item);
    this.flush();
  }

  keep({ file, ...item }) {
    if (!file) this.visitor.save({ [`queued:${item.id}`]: item });
  }

  remove(id) {
    if (!this.items.some((item) => item.id === id)) return;
    this.items = this.items.filter((item) => item.id !== id);
    this.visitor.save({ [`queued:${id}`]: null });
    this.draw();
  }

  async flush() {
    this.draw();
    if (this.busy) return;
    clearTimeout(this.retry);
    this.busy = true;
    for (let item; (item = this.items.find(({ refusal }) => !refusal)); ) {
      try {
        await this.deliver(item);
        $("offline").hidden = true;
        await this.chat.sent();
        this.remove(item.id);
      } catch (error) {
        if (error.status === 0 || error.status === 429 || error.status >= 500) {
          $("offline").hidden = false;
          this.retry = setTimeout(() => this.flush(), 1000 * (error.retryAfter || 2));
          break;
        }
        item.refusal = explain(error);
        this.draw();
      }
    }
    this.busy = false;
  }

  async deliver(item) {
    if (!item.caseId) {
      const { case_id } = await this.visitor.call((desk) => desk.post("me/cases", { language: desk.language }));
      for (const other of this.items.filter(({ caseId }) => !caseId)) this.keep(Object.assign(other, { caseId: case_id }));
      this.chat.opened(case_id);
    }
    const { id: client_id, text, file, caseId } = item;
    await this.visitor.call((desk) =>
      file ? desk.upload(`cases/${caseId}/attachments`, file, { client_id }) : desk.post(`cases/${caseId}/messages`, { text, client_id }),
    );
  }

  draw() {
    const here = this.items.filter(({ caseId, refusal }) => refusal || !caseId || caseId === this.chat.caseId);
    $("pending").replaceChildren(...here.map((item) => this.bubble(item)));
    $("welcome").hidden = here.length > 0;
  }

  bubble({ id, text, file, refusal }) {
    const node = element("div", "td-message td-mine queued");
    const meta = element("div", refusal ? "td-meta refused" : "td-meta", refusal ?? words.sending);
    if (refusal) {
      const again = meta.appendChild(element("button", "", file ? words.remove : words.edit));
      again.onclick = () => {
        this.remove(id);
        if (!file) this.chat.edit(text);
      };
    }
    node.append(element("div", "td-bubble", text), meta);
    return node;
  }
}
