// What is typed into a form[data-draft] survives a reload, until it is sent or cancelled.
import { on } from "./site.js";

const keyOf = (name) => `draft:${document.body.dataset.user}:${name}`;
const fieldsOf = (form) => [...form.querySelectorAll("textarea, input[type=text]")];

// A browser may refuse storage, or have none left; forms then just keep no draft.
function storage(method, ...values) {
  try {
    return localStorage[method](...values);
  } catch {
    return null;
  }
}

export const hasDraft = (name) => storage("getItem", keyOf(name)) !== null;
export const dropDraft = (form) => storage("removeItem", keyOf(form.dataset.draft));

export function restoreDraft(form) {
  const draft = JSON.parse(storage("getItem", keyOf(form.dataset.draft))) ?? {};
  for (const field of fieldsOf(form)) field.value = draft[field.name] || field.value;
}

function saveDraft(form) {
  const typed = fieldsOf(form).filter((field) => field.value);
  if (!typed.length) return dropDraft(form);
  const draft = Object.fromEntries(typed.map((field) => [field.name, field.value]));
  storage("setItem", keyOf(form.dataset.draft), JSON.stringify(draft));
}

export function keepDrafts() {
  document.querySelectorAll("form[data-draft]").forEach(restoreDraft);
  on("input", "form[data-draft]", (_, form) => saveDraft(form));
  // A form that leaves the page comes back filled in if it is refused.
  on("submit", "form[data-draft]", (_, form) => dropDraft(form));
  on("click", "form[data-draft] [data-cancel]", (_, link) => dropDraft(link.closest("form")));
}
