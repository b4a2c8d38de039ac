// Completing an @name in a text, and a tag in a field of tags.
import { api, element, on } from "./site.js";
import { gettext } from "./words.js";

const FIELDS = "[data-editor], [data-tags]";
const PAUSE_MS = 120;
const list = element("ul", { id: "completions", role: "listbox", ariaLabel: gettext("Suggestions") });
let field, timer;

const isForTags = () => "tags" in field.dataset;
const wordBeforeCaret = () =>
  field.value.slice(0, field.selectionStart).match(isForTags() ? /([^\s,#]+)$/ : /(?<![\w/])@([\w-]+)$/)?.[1];
const highlighted = () => list.querySelector("[aria-selected]");

function close() {
  clearTimeout(timer);
  list.remove();
  field?.removeAttribute("aria-activedescendant");
}

function highlight(option) {
  highlighted()?.removeAttribute("aria-selected");
  option.ariaSelected = "true";
  field.setAttribute("aria-activedescendant", option.id);
}

function choose(option) {
  field.selectionStart -= wordBeforeCaret()?.length ?? 0;
  document.execCommand("insertText", false, `${option.textContent} `);
  close();
}

// A browser doesn't tell where its caret is, so a copy of the text up to there is measured.
function heightToCaret() {
  const copy = element("textarea", { rows: 1, value: field.value.slice(0, field.selectionStart) });
  field.after(copy);
  const height = copy.scrollHeight - field.scrollTop;
  copy.remove();
  return height;
}

async function suggest(word) {
  const { results } = await api("GET", `${isForTags() ? "tags" : "usernames"}/?limit=6&prefix=${encodeURIComponent(word)}`);
  if (word !== wordBeforeCaret() || document.activeElement !== field) return;
  const names = results.map((found) => found.tag ?? found.username);
  if (names.every((name) => name === word)) return close();
  list.replaceChildren(...names.map((name, i) => element("li", { id: `completion-${i}`, role: "option" }, name)));
  field.after(list);
  list.style.top = `${field.offsetTop + Math.min(heightToCaret(), field.offsetHeight)}px`;
  // Any tag may be a new one, so Enter and Tab keep their meaning until one is chosen by arrow.
  if (!isForTags()) highlight(list.firstChild);
}

on("input", FIELDS, (_, target) => {
  close();
  field = target;
  const word = wordBeforeCaret();
  if (word) timer = setTimeout(() => suggest(word).catch(close), PAUSE_MS);
});

on("keydown", FIELDS, (event) => {
  if (!list.isConnected || event.isComposing) return;
  if (event.key === "ArrowDown") highlight(highlighted()?.nextSibling ?? list.firstChild);
  else if (event.key === "ArrowUp") highlight(highlighted()?.previousSibling ?? list.lastChild);
  else if (["Enter", "Tab"].includes(event.key) && highlighted() && !event.ctrlKey) choose(highlighted());
  else if (event.key === "Escape") close();
  else return close();
  event.preventDefault();
});

on("mousedown", "#completions li", (event, option) => {
  event.preventDefault();
  choose(option);
});
on("focusout", FIELDS, close);
