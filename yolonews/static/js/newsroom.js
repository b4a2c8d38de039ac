// Editing an article in place, while the rest of it follows what others do.
import { dropDraft, restoreDraft } from "./drafts.js";
import { listen } from "./live.js";
import { fragment, on, parse, submitting, toast } from "./site.js";

const RENEW_EVERY_MS = 30_000;
// Locks lapse without an event.
const LOOK_EVERY_MS = 60_000;

const isBusy = (element) =>
  element.querySelector(".editor") ||
  [...element.querySelectorAll("textarea, input[type=text]")].some((field) => field.value || field === document.activeElement);

// Brings a container's children up to date, by id, but for those in which someone is typing.
function merge(container, fresh) {
  let previous;
  for (const part of container.children) part.toggleAttribute("data-stale", !isBusy(part));
  for (const part of [...fresh.children]) {
    const current = document.getElementById(part.id);
    current?.removeAttribute("data-stale");
    const keep = current && (isBusy(current) || current.innerHTML === part.innerHTML);
    if (current && !keep) current.replaceWith(part);
    const shown = keep ? current : part;
    if (!previous) shown.isConnected || container.prepend(shown);
    else if (!keep || !isBusy(shown)) previous.nextElementSibling === shown || previous.after(shown);
    previous = shown;
  }
  container.querySelectorAll(":scope > [data-stale]").forEach((part) => part.remove());
}

let latest = 0;
async function refresh() {
  const turn = ++latest;
  const page = await fragment(location.pathname).catch((error) => {
    if (error.status === 404) toast("This article is no longer a draft, and you can’t follow it further.");
    throw error;
  });
  if (turn !== latest) return;
  if (!page.getElementById("parts")) return location.reload();
  for (const id of ["parts", "progress"]) merge(document.getElementById(id), page.getElementById(id));
}
const refreshQuietly = () => refresh().catch(() => {});

const lockRequest = (path) => fragment(path, document.getElementById("act"));

on("click", ".opens-editor", async (event, button) => {
  event.preventDefault();
  const partId = button.closest(".part").id;
  try {
    const editor = (await lockRequest(button.formAction)).querySelector(".editor");
    const part = document.getElementById(partId);
    if (!part.querySelector(".editor")) part.append(editor);
    restoreDraft(editor);
    editor.querySelector("textarea, [type=text]").focus();
  } catch (error) {
    toast(error.message);
  }
});

on("input", ".editor", (_, editor) => {
  if (Date.now() - (editor.renewed ?? 0) < RENEW_EVERY_MS) return;
  editor.renewed = Date.now();
  lockRequest(editor.dataset.lock).catch((error) => toast(error.message));
});

async function save(editor, submitter) {
  const body = new URLSearchParams(new FormData(editor));
  if (submitter?.name) body.set(submitter.name, submitter.value);
  const cancelling = submitter?.hasAttribute("formaction");
  const response = await fetch(cancelling ? editor.dataset.lock : editor.getAttribute("action"), { method: "POST", body });
  if (response.ok || cancelling) {
    dropDraft(editor);
    editor.remove();
    return refreshQuietly();
  }
  const page = parse(await response.text());
  if (!page.querySelector(".editor")) throw new Error(page.querySelector("main h1 + p")?.textContent ?? "That wasn’t saved.");
  editor.replaceWith(page.querySelector(".editor"));
}

// Capturing, so that the draft is kept until the save has succeeded.
document.addEventListener("submit", (event) => {
  if (!event.target.matches(".editor")) return;
  event.preventDefault();
  submitting(event.target, () => save(event.target, event.submitter));
}, true);

listen(document.querySelector(".workshop").dataset.channel, { article: refreshQuietly }, refresh);
setInterval(() => document.hidden || refreshQuietly(), LOOK_EVERY_MS);
