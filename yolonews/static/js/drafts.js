// What a member types into any form stays in the browser until the site has it.
// A draft maps field names to text. Its "@" entries are about the draft itself.
import { announce } from "./forms.js";
import { element, me, on, stored, tabStorage } from "./site.js";
import { gettext } from "./words.js";

const PREFIX = `draft:${me}:`;
const LIFETIME_MS = 30 * 86_400_000;
const TYPED = ":is(textarea, input[type=text], input[type=number], input[type=email], select):not([readonly], [autocomplete=username], [autocomplete=one-time-code])";

const fieldsOf = (form) => [...form.querySelectorAll(TYPED)];
const defaultOf = (field) => field.defaultValue ?? (field.querySelector("[selected]") ?? field.options[0])?.value;
const basisOf = (field) => field.form.elements[`was_${field.name}`];
const thisPage = () => `${location.pathname} ${new URLSearchParams(location.search).get("page") ?? ""}`;

// Forms that share an address, such as those in a list, differ in their hidden fields.
function nameOf(form) {
  if (form.ownDraft) return form.ownDraft;
  if ("prefilled" in form.dataset) return form.dataset.draft + location.search;
  const subject = form.querySelectorAll("[type=hidden]:is([name=action], [name=kind], [name$=id], [name=url])");
  return form.dataset.draft ?? [form.getAttribute("action") ?? location.pathname, ...[...subject].map(({ value }) => value), ...fieldsOf(form).map(({ name }) => name)].join(" ");
}

export const readDraft = (name) => stored(() => JSON.parse(localStorage.getItem(PREFIX + name)));
export const removeDraft = (name) => stored(() => localStorage.removeItem(PREFIX + name));
export const draftNames = () =>
  (stored(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
export const hasDraft = (form) => readDraft(nameOf(form)) !== null;

export function dropDraft(form) {
  removeDraft(nameOf(form));
  form.querySelector(".restored")?.remove();
}

export function saveDraft(form, about = {}) {
  if (form.ownDraft === null) return; // it doesn't know yet which draft is its own
  const before = readDraft(nameOf(form)) ?? {};
  // A refused form comes back with the draft's words as its defaults.
  const typed = fieldsOf(form).filter((field) => field.value !== defaultOf(field) || (before["@key"] && field.name in before));
  if (typed.every((field) => field.matches("select") || !(field.value || basisOf(field)?.value))) return dropDraft(form);
  const words = typed.flatMap((field) => [field, basisOf(field) ?? field]).map(({ name, value }) => [name, value]);
  const draft = { "@key": before["@key"], "@version": form.elements.version?.value, "@page": thisPage(), "@time": Date.now(), ...about };
  stored(() => localStorage.setItem(PREFIX + nameOf(form), JSON.stringify({ ...draft, ...Object.fromEntries(words) })));
}

function showNotice(form, sentence, label, act) {
  const button = element("button", { type: "button", onclick: act }, label);
  form.querySelector(".restored")?.remove();
  form.prepend(element("p", { className: "restored", role: "status" }, sentence, " ", button));
}

function fillIn(form, draft) {
  const { idempotency_key: key, version } = form.elements;
  const current = version?.value;
  const bases = fieldsOf(form).map(basisOf).filter(Boolean).map((basis) => [basis, basis.value]);
  for (const field of fieldsOf(form)) field.value = draft[field.name] ?? defaultOf(field);
  for (const [basis, value] of bases) basis.value = draft[basis.name] ?? value;
  // If the site did get it, and only its answer was lost, sending it again must do nothing.
  if (key && draft["@key"]) key.value = draft["@key"];
  // The words are based on that version, so saving them can't silently undo what others wrote since.
  if (version) version.value = draft["@version"] ?? 0;
  for (let fold = form.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  showNotice(form, gettext("Your draft was restored."), gettext("Discard it"), () => {
    dropDraft(form);
    for (const field of fieldsOf(form)) field.value = defaultOf(field);
    for (const [basis, value] of bases) basis.value = value;
    if (version) version.value = current;
  });
}

export function restoreDraft(form) {
  const draft = readDraft(nameOf(form));
  const other = "prefilled" in form.dataset && readDraft(form.dataset.draft);
  if (draft && fieldsOf(form).some((field) => (draft[field.name] ?? defaultOf(field)) !== defaultOf(field))) fillIn(form, draft);
  else if (other) {
    showNotice(form, gettext("You have an unsent draft."), gettext("Use it instead"), () => {
      fillIn(form, other);
      removeDraft(form.dataset.draft);
      saveDraft(form);
    });
  }
}

// Words whose form is no longer on this page: a reply to a removed comment, say.
function showIfStranded(name) {
  const draft = readDraft(name);
  const hasForm = document.querySelector(`[data-draft="${CSS.escape(name)}"], [data-compose][href="${CSS.escape(name)}"], .opens-editor`);
  if (hasForm || draft?.["@page"] !== thisPage() || !draft.text || /[ ?]/.test(name)) return;
  const box = element("div", { className: "stack stranded" }, element("textarea", { readOnly: true, rows: 4, value: draft.text, ariaLabel: gettext("Your text") }));
  showNotice(box, gettext("You wrote this here, and it can no longer be sent."), gettext("Discard it"), () => (removeDraft(name), box.remove()));
  document.querySelector("main").prepend(box);
}

// Sends a form in place. If more was typed meanwhile, the caller must keep it and call `saveDraft`.
export async function sendKeepingDraft(form, send) {
  announce(form, "sending");
  const answer = await send();
  dropDraft(form);
  form.elements.idempotency_key.value = crypto.getRandomValues(new Uint32Array(3)).join("");
  return answer;
}

// What is left to send, of a text that was typed into while its start was on its way.
export const remainder = (sent, now) => (now.startsWith(sent) ? now.slice(sent.length).trimStart() : now);

export const isChanged = (form) => fieldsOf(form).some((field) => field.value.trim() && field.value !== defaultOf(field));

// The site sets this cookie when it accepts a form. "@sent" is gone if more was typed since.
const received = document.cookie.match(/(?:^|; )received=(\w+)/)?.[1];
for (const name of draftNames()) {
  const draft = readDraft(name) ?? {};
  const isReceived = draft["@sent"] && draft["@key"] === received;
  if (isReceived || Date.now() - draft["@time"] > LIFETIME_MS) removeDraft(name);
}

// A form for something new can be open in several tabs. Each takes the first draft that no other tab has.
async function takeDraft(form) {
  const base = nameOf(form);
  const isFree = (name) =>
    new Promise((tell) => navigator.locks.request(PREFIX + name, { ifAvailable: true }, (lock) => (tell(lock), lock && new Promise((release) => addEventListener("pagehide", release)))));
  const own = tabStorage[PREFIX + base];
  const waiting = draftNames().filter((name) => name === base || name.startsWith(`${base} #`));
  for (const name of [own, ...waiting, base].filter(Boolean)) {
    if (await isFree(name)) return (tabStorage[PREFIX + base] = name);
  }
  const name = `${base} #${Date.now()}`;
  await isFree(name);
  return (tabStorage[PREFIX + base] = name);
}

for (const form of document.querySelectorAll("form[method=post]")) {
  if (!("several" in form.dataset && navigator.locks)) restoreDraft(form);
  else {
    form.ownDraft = null;
    takeDraft(form).then((name) => {
      form.ownDraft = name;
      if (isChanged(form)) saveDraft(form);
      else restoreDraft(form);
    });
  }
}
draftNames().forEach(showIfStranded);
on("input", "form[method=post]", (_, form) => saveDraft(form));
on("sending", "form:not(#act)", (_, form) => saveDraft(form, { "@key": form.elements.idempotency_key?.value, "@sent": true }));
on("click", "[data-cancel]", (event, control) => {
  const form = control.closest("form");
  if ((isChanged(form) || hasDraft(form)) && !confirm(gettext("Discard what you wrote?"))) event.preventDefault();
  else dropDraft(form);
});
