// What every page needs: the browser's time zone for the server, toggles, dialogs and menus.

const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
document.cookie = `tripdesk_zone=${zone}; path=/; max-age=31536000; samesite=lax`;

document.addEventListener("click", ({ target }) => {
  const toggle = target.closest("[data-toggle]");
  if (toggle) toggle.ariaExpanded = document.body.toggleAttribute(`data-${toggle.dataset.toggle}`);
  const opener = target.closest("[data-dialog]");
  if (opener) document.getElementById(opener.dataset.dialog).showModal();
  target.closest("[data-close]")?.closest("dialog").close();
  if (opener || !target.closest(".account")) document.querySelector(".account")?.removeAttribute("open");
});

// A second click would replace the first one's answer with a refusal. A form can go again once it is edited.
const sent = new Set();
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post" || "download" in event.target.dataset) return;
  if (sent.has(event.target)) event.preventDefault();
  sent.add(event.target);
});
document.addEventListener("input", ({ target }) => sent.delete(target.form));
addEventListener("pageshow", () => sent.clear());

// The next person at this computer must not find the last one's drafts.
document.querySelector("[data-sign-out]")?.addEventListener("submit", () => {
  for (const key of Object.keys(localStorage)) if (key.startsWith("console.")) localStorage.removeItem(key);
});
