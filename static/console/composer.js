// The reply box: replies and notes, drafts, a file, canned replies, mentions and the copilot's suggestions.

import { newId } from "../cards/desk.js";
import { Options, loadCommands } from "./options.js";
import { ask, isComposing, listen, openCase, remembered, words } from "./page.js";

const form = document.getElementById("composer");
const { text: box, mode, file } = form.elements;
const problem = form.querySelector(".errorlist");
const suggestions = new Options(document.getElementById("suggestions"), box, complete);
const url = (name) => `/console/cases/${openCase}/${name}`;
// A reply and a note each keep their own draft, so that switching never sends a note to the customer.
const draftKey = (which = mode.value) => remembered(`draft.${openCase}.${which}`);
const TRIGGER = /(?:^\/|(?<![\w.])@)[^\s/@]*$/;
let commands;
let lastTry = {};
let sending = Promise.resolve();

function keepDraft() {
  if (box.value) localStorage.setItem(draftKey(), box.value);
  else localStorage.removeItem(draftKey());
}

function setMode(which) {
  if (box.dataset.mode !== which) chooseFile(lastTry.which === which ? lastTry.upload : null);
  mode.value = box.dataset.mode = which;
  box.value = localStorage.getItem(draftKey()) ?? "";
  box.placeholder = box.dataset[which];
  problem.textContent = "";
  suggestions.show([]);
}

// For what arrives late. Switching to its draft instead could send the rest of a note to the customer.
function addToDraft(which, text) {
  localStorage.setItem(draftKey(which), [text, localStorage.getItem(draftKey(which))].filter(Boolean).join("\n"));
  if (mode.value === which) setMode(which);
}

function insert(text, from = box.selectionStart) {
  box.focus();
  box.setRangeText(text, from, box.selectionEnd, "end");
  keepDraft();
  const blank = box.value.match(/\{\{.*?\}\}/);
  if (blank) box.setSelectionRange(blank.index, blank.index + blank[0].length);
}

const trigger = () => box.value.slice(0, box.selectionStart).match(TRIGGER);

async function suggest() {
  if (trigger()) commands ??= loadCommands().catch(() => void (commands = null));
  const loaded = (trigger() && (await commands)) || [];
  const typed = trigger()?.[0].toLowerCase() ?? "";
  const group = typed[0] === "/" ? "canned" : typed && mode.value === "note" && "mention";
  const holds = (text = "") => text.toLowerCase().includes(typed.slice(1));
  const found = loaded.filter((each) => each.group === group && (holds(each.label) || holds(each.hint)));
  const fit = ({ label }) => holds(label) + label.toLowerCase().startsWith(typed);
  suggestions.show(found.sort((a, b) => fit(b) - fit(a)).slice(0, 8));
}

function complete(choice) {
  insert(choice.text, trigger()?.index);
  suggestions.show([]);
}

function chooseFile(chosen) {
  const tooLarge = chosen?.size > Number(form.dataset.largest);
  const files = new DataTransfer();
  if (chosen && !tooLarge) files.items.add(chosen);
  file.files = files.files;
  problem.textContent = tooLarge ? words.tooLarge : "";
  const line = form.querySelector(".chosen-file");
  line.hidden = !file.files.length;
  line.firstChild.textContent = chosen?.name ?? "";
}

// The box empties at once, and messages leave in order. One that fails comes back, and keeps its id for the retry.
function send() {
  const [text, which, upload] = [box.value, mode.value, file.files[0]];
  if (!text.trim() && !upload) return;
  const fields = new FormData(form);
  if (!upload) fields.delete("file");
  const isRetry = lastTry.text === text && lastTry.which === which && lastTry.upload?.name === upload?.name;
  const id = isRetry ? lastTry.id : newId();
  fields.set("client_id", id);
  lastTry = {};
  box.value = "";
  keepDraft();
  chooseFile(null);
  sending = sending.then(() => ask(url("write"), fields)).catch((error) => {
    lastTry = { text, which, upload, id };
    addToDraft(which, text);
    if (mode.value === which) chooseFile(upload);
    problem.textContent = error.message;
  });
}

async function copilot(button) {
  const translating = button.dataset.copilot === "translate";
  if (!translating) setMode("reply");
  const [before, which] = [box.value, mode.value];
  button.disabled = true;
  try {
    const { text } = await ask(url(button.dataset.copilot), translating ? { text: before } : {});
    if (mode.value !== which) addToDraft(which, text);
    else {
      if (translating && box.value === before) box.select();
      insert(text);
    }
  } catch (error) {
    problem.textContent = error.message;
  }
  button.disabled = false;
}

export function startComposer({ onTyping }) {
  setMode(localStorage.getItem(draftKey("note")) && !localStorage.getItem(draftKey("reply")) ? "note" : "reply");
  box.addEventListener("input", () => {
    keepDraft();
    suggest();
    if (mode.value === "reply") onTyping();
  });
  box.addEventListener("blur", () => suggestions.show([]));
  box.addEventListener("keydown", (event) => {
    if (suggestions.press(event) || isComposing(event)) return;
    if (event.key === "Escape" && suggestions.items.length) suggestions.show([]);
    else if (event.key === "Enter" && !event.shiftKey) form.requestSubmit();
    else return;
    event.preventDefault();
  });
  box.addEventListener("paste", ({ clipboardData }) => clipboardData.files[0] && chooseFile(clipboardData.files[0]));
  form.addEventListener("dragover", (event) => event.preventDefault());
  form.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files[0]) return;
    event.preventDefault();
    chooseFile(event.dataTransfer.files[0]);
  });
  form.addEventListener("change", ({ target }) => {
    if (target === file) chooseFile(file.files[0]);
    if (target.name === "mode") setMode(target.value);
  });
  form.addEventListener("click", ({ target }) => {
    if (target.closest("[data-attach]")) file.click();
    if (target.closest("[data-drop-file]")) chooseFile(null);
    if (target.closest("[data-copilot]")) copilot(target.closest("button"));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  listen("write", (which) => {
    setMode(which);
    box.focus();
  });
  listen("insert", (text) => {
    setMode("reply");
    insert(text);
  });
}
