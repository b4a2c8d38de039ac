// Editing an article in place, while the rest of it follows what others do.
import { dropDraft, hasDraft, restoreDraft } from "./drafts.js";
import { listen } from "./live.js";
import { fragment, on, parse, submitting, toast } from "./site.js";

const RENEW_EVERY_MS = 30_000;
// Locks lapse without an event.
const LOOK_EVERY_MS = 60_000;

const isBusy = (element) =>
  element.querySelector(".editor") ||
  [...element.querySelectorAll("textarea, input[type=text]")].some((field) => field.value || field === document.activeElement);

// Tokens differ on each load, and what the reader has unfolded is no change either.
function contentOf(element) {
  const copy = element.cloneNode(true);
  copy.querySelectorAll("input[type=hidden]").forEach((token) => token.remove());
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
    if (current && !keep) current.replaceWith(part);
    const shown = keep ? current : part;
    if (!previous) shown.isConnected || container.prepend(shown);
    else if (!keep || !isBusy(shown)) previous.nextElementSibling === shown || previous.after(shown);
    previous = shown;
  }
  container.querySelectorAll(":scope > [data-stale]").forEach((part) => part.remove());
}

const sayItIsOver = () => toast("This article is no longer a draft, and you can’t follow it further.");

let latest = 0;
async function refresh() {
  const turn = ++latest;
  const page = await fragment(location.pathname).catch((error) => {
    if (error.status === 404) sayItIsOver();
    throw error;
  });
  if (turn !== latest) return;
  if (!page.getElementById("parts")) return document.querySelector(".editor") ? sayItIsOver() : location.reload();
  for (const id of ["parts", "progress"]) merge(document.getElementById(id), page.getElementById(id));
}
const refreshQuietly = () => refresh().catch(() => {});

const lockRequest = (path) => fragment(path, document.getElementById("act"));

// Words kept from an earlier visit are based on the version of that visit, so that saving them
// can't silently undo what others wrote since.
const versionKey = (editor) => `version:${document.body.dataset.user}:${editor.dataset.draft}`;

function show(editor) {
  editor.renewed = Date.now();
  localStorage.setItem(versionKey(editor), editor.elements.version.value);
  editor.querySelector("textarea, [type=text]").focus();
}

on("click", ".opens-editor", async (event, button) => {
  event.preventDefault();
  const partId = button.closest(".part").id;
  try {
    const editor = (await lockRequest(button.formAction)).querySelector(".editor");
    const part = document.getElementById(partId);
    if (part.querySelector(".editor")) return;
    part.append(editor);
    if (hasDraft(editor.dataset.draft)) editor.elements.version.value = localStorage.getItem(versionKey(editor)) ?? 0;
    restoreDraft(editor);
    show(editor);
  } catch (error) {
    toast(error.message);
  }
});

on("input", ".editor", (_, editor) => {
  if (Date.now() - editor.renewed < RENEW_EVERY_MS) return;
  editor.renewed = Date.now();
  editor.renewal = lockRequest(editor.dataset.lock).catch((error) => toast(error.message));
});

async function save(editor, submitter) {
  // Arriving after the save, a renewal would take the lock again.
  editor.renewed = Date.now();
  await editor.renewal;
  const body = new URLSearchParams(new FormData(editor));
  if (submitter?.name) body.set(submitter.name, submitter.value);
  const cancelling = submitter?.hasAttribute("formaction");
  const url = cancelling ? editor.dataset.lock : editor.getAttribute("action");
  const response = await fetch(url, { method: "POST", body }).catch(() => {
    throw new Error("The site can’t be reached. Try again in a moment.");
  });
  if (response.ok || cancelling) {
    dropDraft(editor);
    localStorage.removeItem(versionKey(editor));
    const partId = editor.closest(".part").id;
    editor.remove();
    await refreshQuietly();
    if (document.activeElement === document.body) document.querySelector(`#${partId} .opens-editor`)?.focus({ preventScroll: true });
    return;
  }
  const page = parse(await response.text());
  const refused = page.querySelector(".editor");
  if (!refused) throw new Error(page.querySelector("main h1 + p")?.textContent ?? "That wasn’t saved.");
  editor.replaceWith(refused);
  show(refused);
}

// Capturing, so that the draft is kept until the save has succeeded.
document.addEventListener("submit", (event) => {
  if (!event.target.matches(".editor")) return;
  event.preventDefault();
  submitting(event.target, () => save(event.target, event.submitter));
}, true);

listen(document.querySelector(".workshop").dataset.channel, { article: refreshQuietly }, refresh);
setInterval(() => document.hidden || refreshQuietly(), LOOK_EVERY_MS);
