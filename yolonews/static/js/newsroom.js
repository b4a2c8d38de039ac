// Editing an article in place, while the rest of it follows what others do.
import { draftNames, isChanged, readDraft, removeDraft, restoreDraft, saveDraft, sendKeepingDraft } from "./drafts.js";
import { addToolbars } from "./editor.js";
import { showRefusal, whileBusy } from "./forms.js";
import { listen, quietly } from "./live.js";
import { element, fragment, on, parse, send, toast } from "./site.js";
import { gettext } from "./words.js";

const FIELDS = "textarea, [type=text], select";
const RENEW_EVERY_MS = 30_000;
// Locks lapse without an event.
const LOOK_EVERY_MS = 60_000;

const isBusy = (element) =>
  element.querySelector(".editor") ||
  [...element.querySelectorAll("textarea, input[type=text]")].some((field) => field.value || field === document.activeElement);

// Tokens differ on each load, and what the reader has unfolded or left unsaved is no change either.
function contentOf(element) {
  const copy = element.cloneNode(true);
  copy.querySelectorAll("input[type=hidden]:not([name=seen]), .unsaved").forEach((extra) => extra.remove());
  copy.querySelectorAll("details").forEach((details) => (details.open = false));
  return copy.innerHTML;
}

// Brings a container's children up to date, by id, but for those in which someone is typing.
function merge(container, fresh) {
  let previous;
  for (const part of container.children) part.toggleAttribute("data-stale", !isBusy(part));
  for (const part of [...fresh.children]) {
    const current = document.getElementById(part.id);
    current?.removeAttribute("data-stale");
    const keep = current && (isBusy(current) || contentOf(current) === contentOf(part));
    if (current && !keep) {
      if (current.querySelector("details[open]")) part.querySelector("details")?.setAttribute("open", "");
      current.replaceWith(part);
    }
    const shown = keep ? current : part;
    if (!previous) shown.isConnected || container.prepend(shown);
    else if (!keep || !isBusy(shown)) previous.nextElementSibling === shown || previous.after(shown);
    previous = shown;
  }
  container.querySelectorAll(":scope > [data-stale]").forEach((part) => part.remove());
}

const sayItIsOver = () => toast(gettext("This article is no longer a draft, and you can’t follow it further."));

let latest = 0;
async function load() {
  const turn = ++latest;
  const page = await fragment(location.pathname).catch((error) => {
    if (error.status === 404) sayItIsOver();
    throw error;
  });
  return turn === latest ? page : null;
}

function update(page) {
  if (!page) return;
  if (!page.getElementById("parts")) return document.querySelector(".editor") ? sayItIsOver() : location.reload();
  for (const id of ["parts", "progress"]) merge(document.getElementById(id), page.getElementById(id));
}

const refresh = async () => update(await load());
const refreshQuietly = () => quietly(refresh);

const lockRequest = (path) => fragment(path, document.getElementById("act"));
const textOf = (editor) => editor.querySelector("textarea, [type=text]");

function show(editor) {
  editor.renewed = Date.now();
  addToolbars(editor);
  textOf(editor).focus();
}

async function openEditor(partId, lockPath) {
  const editor = (await lockRequest(lockPath)).querySelector(".editor");
  const part = document.getElementById(partId);
  if (part.querySelector(".editor")) return part.querySelector(".editor");
  part.append(editor);
  restoreDraft(editor);
  show(editor);
  return editor;
}

// Words whose paragraph was removed, or merged into another, go on as a new paragraph.
async function rescue(words) {
  const editor = await openEditor("part-p-new", document.querySelector("#part-p-new .opens-editor").formAction);
  textOf(editor).value = `${textOf(editor).value}\n\n${words}`.trim();
  saveDraft(editor);
  showRefusal(editor, gettext("The paragraph that you were editing is gone. Save your words as a new one, or copy them."));
}

const paragraphsOf = (text) => text.trim().split(/\n\s*\n/);

// Several paragraphs have become parts of their own. Gives the last one's text, and each earlier one's that has changed.
function shareOut(sent, saved, typed) {
  const earlier = sent.slice(0, Math.max(sent.lastIndexOf(saved.trim()), 0));
  if (typed.startsWith(earlier)) return [typed.slice(earlier.length), []];
  const [before, now] = [earlier, typed].map(paragraphsOf);
  const changes = before.map((text, i) => now[i] !== text && (now[i] ?? ""));
  return [now.slice(before.length).join("\n\n"), changes];
}

async function reopenEarlier(part, changes) {
  for (const text of changes.toReversed()) {
    part = part.previousElementSibling;
    if (text === false) continue;
    const editor = await openEditor(part.id, part.querySelector(".opens-editor").formAction);
    textOf(editor).value = text;
    saveDraft(editor);
  }
}

// What was typed during a save goes on in the editor of the part that the save ended with.
async function goOn(editor, sent, part, page) {
  const lockPath = part ? editor.dataset.lock.replace(/[pl]\/\w+$/, part) : editor.dataset.lock;
  saveDraft(editor);
  const fresh = (await lockRequest(lockPath)).querySelector(".editor");
  const { name, value, selectionStart } = editor.contains(document.activeElement) ? document.activeElement : {};
  const [last, changes] = fresh.elements.text && part ? shareOut(sent.get("text"), textOf(fresh).value, textOf(editor).value) : [null, []];
  for (const field of fresh.querySelectorAll(FIELDS)) field.value = last ?? editor.elements[field.name].value;
  const partId = part ? `part-${part.replace("/", "-")}` : editor.closest(".part").id;
  const oldPart = editor.closest(".part");
  removeDraft(editor.dataset.draft);
  editor.remove();
  update(page);
  (document.getElementById(partId) ?? oldPart).append(fresh);
  saveDraft(fresh);
  show(fresh);
  const field = selectionStart === undefined ? textOf(fresh) : fresh.elements[name];
  const caret = field.value.length - (selectionStart === undefined ? 0 : value.length - selectionStart);
  field.focus();
  field.setSelectionRange(caret, caret);
  toast(gettext("Saved. What you typed since then is not, yet."));
  await reopenEarlier(fresh.closest(".part"), changes);
}

async function showRefused(editor, response) {
  const page = parse(await response.text());
  const refused = page.querySelector(".editor");
  if (response.status === 404) throw new Error(gettext("This article is no longer a draft. Copy your words, to keep them."));
  if (!refused) {
    const reason = page.querySelector("[role=alert], main h1 + p")?.textContent ?? gettext("That wasn’t saved.");
    throw Object.assign(new Error(reason), { status: response.status });
  }
  if (refused.dataset.draft !== editor.dataset.draft) {
    await rescue(textOf(editor).value);
    removeDraft(editor.dataset.draft);
    editor.remove();
    return refreshQuietly();
  }
  for (const { name, value } of editor.querySelectorAll(FIELDS)) refused.elements[name].value = value;
  editor.replaceWith(refused);
  saveDraft(refused);
  show(refused);
}

async function close(editor, page) {
  const partId = editor.closest(".part").id;
  editor.remove();
  if (page) update(page);
  else await refreshQuietly();
  if (document.activeElement === document.body) document.querySelector(`#${partId} .opens-editor`)?.focus({ preventScroll: true });
}

async function save(editor, submitter) {
  // Arriving after the save, a renewal would take the lock again.
  editor.renewed = Date.now();
  await editor.renewal;
  const body = new URLSearchParams(new FormData(editor, submitter));
  if (submitter?.hasAttribute("data-cancel")) {
    await send(editor.dataset.lock, { method: "POST", body });
    return close(editor);
  }
  let part;
  try {
    part = await sendKeepingDraft(editor, async () => {
      const response = await send(editor.getAttribute("action"), { method: "POST", body, headers: { "X-Editor": "1" } });
      if (!response.ok) throw response;
      return response.redirected ? "" : response.text();
    });
  } catch (error) {
    if (error instanceof Response) return showRefused(editor, error);
    throw error;
  }
  const page = await load().catch(() => null);
  const typedSince = [...editor.querySelectorAll(FIELDS)].some(({ name, value }) => value !== body.get(name));
  return typedSince && !body.has("action") ? goOn(editor, body, part, page) : close(editor, page);
}

on("click", ".opens-editor", (event, button) => {
  event.preventDefault();
  openEditor(button.closest(".part").id, button.formAction).catch(toast);
});

on("input", ".editor", (_, editor) => {
  if (Date.now() - editor.renewed < RENEW_EVERY_MS) return;
  editor.renewed = Date.now();
  editor.renewal = lockRequest(editor.dataset.lock).catch(toast);
});

on("submit", ".editor", (event, editor) => {
  event.preventDefault();
  whileBusy(editor, () => save(editor, event.submitter));
});

on("click", ".editor [value=remove]", (event, { form }) => {
  if (isChanged(form) && !confirm(gettext("Discard what you wrote?"))) event.preventDefault();
});

on("click", ".ends-editing", (event) => {
  const editor = [...document.querySelectorAll(".editor")].find(isChanged);
  if (!editor) return;
  event.preventDefault();
  showRefusal(editor, gettext("Save or cancel this first."));
  textOf(editor).focus();
});

// Drafts from an earlier visit are pointed out rather than opened, since opening takes the lock.
async function findDrafts() {
  for (const name of draftNames()) {
    const [, kind, id] = (name.startsWith(`${location.pathname}/edit/`) && name.match(/(?:\/([pl]))?\/(\w+)$/)) || [];
    const part = document.getElementById(["part", kind, id].filter(Boolean).join("-"));
    const button = id && part?.querySelector(".opens-editor");
    if (button) button.before(element("span", { className: "kind unsaved" }, gettext("unsaved draft")));
    else if (kind === "p" && !part && document.querySelector("#part-p-new .opens-editor")) {
      await rescue(readDraft(name).text);
      removeDraft(name);
    }
  }
}

listen(document.querySelector(".workshop").dataset.channel, { article: refreshQuietly }, refresh);
setInterval(() => document.hidden || refreshQuietly(), LOOK_EVERY_MS);
findDrafts().catch(toast);
