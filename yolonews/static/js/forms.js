// How every form behaves. `drafts.js` adds to it for members.
import { element, explain, on, toast, unreachable } from "./site.js";
import { gettext, number } from "./words.js";

// Long enough for an impatient second click, short enough to try again after Stop.
const REPEAT_MS = 5000;
let lastSent = {};

export const announce = (form, type) => form.dispatchEvent(new Event(type, { bubbles: true }));

export function showRefusal(form, problem) {
  if (form.hidden) return toast(problem);
  form.querySelector(".refusal")?.remove();
  const notice = element("p", { className: "notice refusal", role: "alert" }, ...explain(problem));
  form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
}

// For a form that is sent without leaving the page: runs `work` once, and shows a refusal in it.
export async function whileBusy(form, work) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  form.querySelector(".refusal")?.remove();
  try {
    await work();
  } catch (error) {
    showRefusal(form, error);
  } finally {
    form.ariaBusy = null;
  }
}

// On the window, so that it comes after the scripts which send a form themselves.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  const content = event.submitter?.formAction + new URLSearchParams(new FormData(form, event.submitter));
  const isRepeat = content === lastSent.content && Date.now() - lastSent.time < REPEAT_MS;
  if (isRepeat || !navigator.onLine) {
    event.preventDefault();
    if (!isRepeat) showRefusal(form, unreachable());
    return;
  }
  lastSent = { content, time: Date.now() };
  announce(form, "sending");
});
addEventListener("pageshow", () => (lastSent = {}));

// Ctrl-Enter does in a text area what Enter does in a line: the first button, unless that is off.
on("keydown", "input, textarea", (event, { form }) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || !form) return;
  event.preventDefault();
  [...form.elements].find(({ type }) => type === "submit")?.click();
});

on("change", "[data-max-size]", (_, input) => {
  const limit = Number(input.dataset.maxSize);
  const problem = gettext("That file is too large. The limit is %(size)s KB.", { size: number(Math.floor(limit / 1024)) });
  input.setCustomValidity(input.files[0]?.size > limit ? problem : "");
  input.reportValidity();
});

// A refusal brings the form's page back under the address that the form was sent to.
const shownPage = document.querySelector("[data-page]")?.dataset.page;
if (shownPage) history.replaceState(null, "", shownPage);
document.querySelector("[role=alert]")?.scrollIntoView({ block: "center" });
document.querySelector("[aria-invalid]")?.focus({ preventScroll: true });
