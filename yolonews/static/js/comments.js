// Replying and editing in place, and quoting what is selected.
import { readDraft, remainder, restoreDraft, saveDraft, sendKeepingDraft } from "./drafts.js";
import { addToolbars, insert } from "./editor.js";
import { announce, whileBusy } from "./forms.js";
import { element, fragment, on, toast, unfoldTo } from "./site.js";
import { gettext } from "./words.js";

const thread = document.getElementById("thread");

async function openForm(link) {
  const part = link.closest(".own-part");
  const opened = () => part.querySelector(`form[action="${link.pathname}"]`);
  if (opened()) return opened();
  const form = (await fragment(link.pathname)).querySelector("form.compose");
  if (opened()) return opened();
  part.append(form);
  addToolbars(form);
  restoreDraft(form);
  return form;
}

function showOtherVersion(form, text) {
  form.elements.was_text.value = text;
  form.querySelector(".theirs")?.remove();
  form.prepend(element("div", { className: "theirs" }, element("strong", {}, gettext("It now says")), element("pre", { tabIndex: 0, dir: "auto" }, text)));
}

async function send(form) {
  const { text } = form.elements;
  const [sent, part, isEdit] = [text.value, form.closest(".own-part"), form.action.endsWith("/edit")];
  const answer = await sendKeepingDraft(form, () => fragment(form.action, form)).catch((error) => {
    // Having been told of the other version, they may save over it.
    if (error.code === "edit_conflict") showOtherVersion(form, error.current.text);
    throw error;
  });
  const comment = answer.firstElementChild;
  if (isEdit) form.elements.was_text.value = sent;
  form.querySelector(".theirs")?.remove();
  if (isEdit) part.querySelector(".prose").replaceWith(comment.querySelector(".prose"));
  else if (document.getElementById(comment.id)) toast(gettext("That was posted already."));
  else if (part?.matches("li")) part.append(element("div", { className: "answered" }, comment.querySelector(".prose")));
  else if (part) part.after(comment);
  else thread.prepend(comment);
  announce(part ?? thread, "commented");

  const unsent = text.value === sent ? "" : isEdit ? text.value : remainder(sent, text.value);
  if (part && !unsent) return form.remove();
  Object.assign(text, { defaultValue: isEdit ? sent : "", value: unsent });
  form.querySelector(".preview").replaceChildren();
  saveDraft(form);
  if (unsent) toast(gettext("Saved. What you typed since then is not, yet."));
}

// The selected words, if they are all in one comment or in the post, and where to answer them.
function selectedWords() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const { startContainer: start, endContainer: end, endOffset } = selection.getRangeAt(0);
  const prose = (start.closest ? start : start.parentElement).closest(":is(.own-part, .body) > .prose");
  // A triple click ends at the very start of whatever comes next.
  if (!prose?.contains(end) && endOffset) return null;
  const reply = prose?.closest(".own-part")?.querySelector("a[data-compose][href$=reply]");
  const form = prose?.closest(".body") && document.querySelector("main > form.compose");
  return (reply || form) && { text: selection.toString().trim(), box: selection.getRangeAt(0).getBoundingClientRect(), reply, form };
}

async function answer({ text, reply, form }) {
  const field = (form || (await openForm(reply))).elements.text;
  field.focus();
  field.selectionStart = field.value.length;
  if (text) insert(field, `${field.value && "\n\n"}${text.replace(/^/gm, "> ")}\n\n`);
}

const quoteButton = element("button", { className: "quote", hidden: true }, gettext("Quote"));
document.body.append(quoteButton);
document.addEventListener("selectionchange", () => {
  const words = selectedWords();
  quoteButton.hidden = !words?.text;
  if (!words) return;
  Object.assign(quoteButton.style, { top: `${words.box.bottom + scrollY + 6}px`, left: `${Math.min(words.box.left, innerWidth - 120)}px` });
  quoteButton.onclick = () => answer(words).catch(toast);
});
// Or pressing it would clear the selection.
on("mousedown", ".quote", (event) => event.preventDefault());

on("click", "a[data-compose]", (event, link) => {
  event.preventDefault();
  const words = selectedWords();
  answer(words?.reply === link ? words : { reply: link }).catch(toast);
});
on("click", ".own-part [data-cancel]", (event, link) => {
  event.preventDefault();
  link.closest("form").remove();
});
on("submit", "form.compose", (event, form) => {
  event.preventDefault();
  whileBusy(form, () => send(form));
});
for (const link of document.querySelectorAll("a[data-compose]")) {
  if (!readDraft(link.pathname)) continue;
  unfoldTo(link);
  openForm(link).catch(toast);
}
