// Help with writing Markdown: a toolbar, shortcuts, pasted links and pictures, and the preview.
import "./completion.js";
import { showRefusal, whileBusy } from "./forms.js";
import { api, element, on } from "./site.js";
import { gettext } from "./words.js";

const ADDRESS = /^https?:\/\/[^\s<>]+$/;
const selected = (field) => field.value.slice(field.selectionStart, field.selectionEnd);

// Unlike `setRangeText`, this can be undone with Ctrl-Z.
export function insert(field, text) {
  field.focus();
  document.execCommand("insertText", false, text);
}

function wrap(field, mark, closing = mark) {
  const [, before, words, after] = selected(field).match(/^(\s*)(.*?)(\s*)$/s);
  const start = field.selectionStart + before.length;
  const end = start + words.length;
  if (!words && field.value.startsWith(closing, end)) return field.setSelectionRange(end + closing.length, end + closing.length);
  if (field.value.slice(0, start).endsWith(mark) && field.value.startsWith(closing, end) && words) {
    field.setSelectionRange(start - mark.length, end + closing.length);
    insert(field, words);
    return field.setSelectionRange(start - mark.length, end - mark.length);
  }
  insert(field, before + mark + words + closing + after);
  field.setSelectionRange(start + mark.length, end + mark.length);
}

function prefixLines(field, mark) {
  field.selectionStart = field.value.slice(0, field.selectionStart).lastIndexOf("\n") + 1;
  const lines = selected(field).split("\n");
  const hasIt = lines.every((line) => line.startsWith(mark));
  insert(field, lines.map((line) => (hasIt ? line.slice(mark.length) : mark + line)).join("\n"));
}

function link(field, address = "https://") {
  insert(field, `[${selected(field)}](${address.replace(/[()]/g, "\\$&")})`);
}

function startLink(field) {
  link(field);
  field.setSelectionRange(field.selectionEnd - "https://)".length, field.selectionEnd - 1);
}

// The caret keeps its place among the words. `setRangeText` alone would leave the new text selected.
function replace(field, start, end, text) {
  const moved = (place) => (place <= start ? place : Math.max(place, end) + text.length - (end - start));
  const selection = [field.selectionStart, field.selectionEnd].map(moved);
  field.setRangeText(text, start, end);
  field.setSelectionRange(...selection);
}

let uploadCount = 0;
async function upload(field, file) {
  // Every pasted picture has the same name.
  const placeholder = "![" + gettext("Uploading %(name)s…", { name: file.name }) + `](#${++uploadCount})`;
  field.selectionStart = field.selectionEnd;
  insert(field, placeholder);
  field.uploads = (field.uploads ?? 0) + 1;
  field.setCustomValidity(gettext("A picture is still being uploaded."));
  const body = new FormData();
  body.set("file", file);
  const picture = await api("POST", "uploads/", body).catch((error) => showRefusal(field.form, error));
  const markdown = picture ? `![${file.name.replace(/\.\w+$|[[\]\\]/g, "")}](${picture.path})` : "";
  const start = field.value.indexOf(placeholder);
  if (start >= 0) replace(field, start, start + placeholder.length, markdown);
  if (!--field.uploads) field.setCustomValidity("");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function uploadAll(field, files) {
  if ("private" in field.form.dataset) showRefusal(field.form, gettext("Pictures are public here, so a private message can’t have one."));
  else [...files].forEach((file) => upload(field, file));
}

function choosePictures(field) {
  const input = element("input", { type: "file", accept: "image/*", multiple: true });
  input.onchange = () => uploadAll(field, input.files);
  input.click();
}

// Each has its name, its shortcut, its icon as an SVG path, and what it does.
const TOOLS = [
  [gettext("Bold"), "b", "M4.5 8h4.3a2.7 2.7 0 0 1 0 5.4H4.5V2.6h3.7a2.7 2.7 0 0 1 0 5.4", (field) => wrap(field, "**")],
  [gettext("Italic"), "i", "M7 3h5M4 13h5M9.5 3l-3 10", (field) => wrap(field, "_")],
  [gettext("Link"), "k", "M6.5 4.5H5a3.5 3.5 0 0 0 0 7h1.5m3-7H11a3.5 3.5 0 0 1 0 7H9.5M5.5 8h5", startLink],
  [gettext("Code"), "e", "m5 4-4 4 4 4m6-8 4 4-4 4", (field) => (selected(field).includes("\n") ? wrap(field, "\n```\n") : wrap(field, "`"))],
  [gettext("Quotation"), "", "M2.5 3v10M6 4.5h8M6 8h8m-8 3.5h5", (field) => prefixLines(field, "> ")],
  [gettext("List"), "", "M2 4h.5M2 8h.5M2 12h.5M6 4h8M6 8h8m-8 4h8", (field) => prefixLines(field, "- ")],
  [gettext("Picture"), "", "M2 3h12v10H2zm0 8 4-4 4 4 1.5-1.5L14 12M11 6h.1", choosePictures],
];

function toolbar(field) {
  const tools = "private" in field.form.dataset ? TOOLS.slice(0, -1) : TOOLS;
  const buttons = tools.map(([name, key, icon, use], i) =>
    element("button", {
      type: "button",
      title: key ? gettext("%(tool)s (Ctrl-%(key)s)", { tool: name, key: key.toUpperCase() }) : name,
      tabIndex: i ? -1 : 0,
      innerHTML: `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${icon}"/></svg>`,
      onclick: () => use(field),
    }),
  );
  return element("div", { className: "toolbar", role: "toolbar", ariaLabel: gettext("Formatting") }, ...buttons);
}

export function addToolbars(container) {
  for (const field of container.querySelectorAll("[data-editor]")) field.before(toolbar(field));
}

on("keydown", ".toolbar button", ({ key }, button) => {
  ({ ArrowLeft: button.previousSibling, ArrowRight: button.nextSibling })[key]?.focus();
});

on("keydown", "[data-editor]", (event, field) => {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
  const use = isShortcut && TOOLS.find(([, key]) => key === event.key)?.[3];
  if (!use) return;
  event.preventDefault();
  use(field);
});

on("paste", "[data-editor]", (event, field) => {
  const { files } = event.clipboardData;
  const text = event.clipboardData.getData("text/plain").trim();
  // Office programs put a picture of the copied text beside the text itself.
  if (files.length && (!text || text === files[0].name)) uploadAll(field, files);
  else if (ADDRESS.test(text) && selected(field).trim() && !/^https?:/.test(selected(field))) link(field, text);
  else return;
  event.preventDefault();
});

on("dragover", "[data-editor]", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
on("drop", "[data-editor]", (event, field) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  uploadAll(field, event.dataTransfer.files);
});

on("click", "button[name=preview]", (event, { form }) => {
  event.preventDefault();
  whileBusy(form, async () => {
    const { html } = await api("POST", "preview/", { text: form.elements.text.value });
    form.querySelector(".preview").innerHTML = html;
  });
});

addToolbars(document);
