// A board, live.
import { remainder, saveDraft, sendKeepingDraft } from "./drafts.js";
import { whileBusy } from "./forms.js";
import { listen, quietly } from "./live.js";
import { api, me, on, parse } from "./site.js";

const ROW = '<li><a class="clock" href="#"></a><span><a class="author"></a> <bdi class="said"></bdi></span></li>';

function row(message) {
  const item = parse(ROW).firstChild;
  Object.assign(item.dataset, { id: message.id, time: message.created_at });
  item.classList.toggle("system", !message.author);
  item.classList.toggle("for-me", Boolean(me) && new RegExp(`(?<![\\w-])${me}(?![\\w-])`, "i").test(message.text));
  Object.assign(item.querySelector(".clock"), { id: message.anchor, textContent: message.clock });
  const author = item.querySelector(".author");
  if (message.author) Object.assign(author, { href: `/users/${message.author}`, textContent: message.author });
  else author.remove();
  item.querySelector(".said").innerHTML = message.html;
  const { flag, flagLabel } = document.querySelector(".chat").dataset;
  if (flag && message.author && message.author !== me) {
    item.append(Object.assign(document.createElement("a"), { className: "flag", href: flag + message.id, textContent: flagLabel }));
  }
  return item;
}

// The same time comes round each day, and a reference means the latest one before it.
function referredBy(link) {
  let item = link.closest("li");
  while (item && `#${item.firstElementChild.id}` !== link.hash) item = item.previousElementSibling;
  return item;
}

const chat = document.querySelector(".chat");
const list = chat.querySelector("ol");
const input = chat.querySelector("[name=message]");
const url = `boards/${chat.dataset.board}/messages/`;
const find = (id) => list.querySelector(`[data-id="${id}"]`);

// Messages refer to each other by the board's time, which chat clients share. Readers see and type their own.
const ownTime = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium", timeZone: chat.dataset.zone || undefined });
const TIME = /(?<![\w:])\d\d:\d\d:\d\d/g;

function showOwnTime(item) {
  const clock = item.firstElementChild;
  item.dataset.boardTime = clock.textContent.match(TIME)[0];
  item.dataset.ownTime = ownTime.format(new Date(item.dataset.time));
  clock.textContent = clock.textContent.replace(TIME, item.dataset.ownTime);
  for (const link of item.querySelectorAll(".reference")) {
    link.textContent = link.textContent.replace(TIME, (time) => referredBy(link)?.dataset.ownTime ?? time);
  }
}

const inBoardTime = (text) => text.replace(TIME, (time) => [...list.children].findLast(({ dataset }) => dataset.ownTime === time)?.dataset.boardTime ?? time);
[...list.children].forEach(showOwnTime);

function add(message) {
  if (find(message.id)) return;
  showOwnTime(list.insertBefore(row(message), [...list.children].find((item) => item.dataset.id > message.id)));
  while (list.children.length > 3 * chat.dataset.size) list.firstElementChild.remove();
}

async function refresh() {
  const before = [...list.children];
  const { results, next } = await api("GET", `${url}?limit=100`);
  const ids = results.map(({ id }) => id);
  const isGone = (id) => !ids.includes(id) && (!next || id > ids.at(-1));
  before.filter((item) => isGone(Number(item.dataset.id))).forEach((item) => item.remove());
  results.forEach(add);
}

// A stream is the same for all readers, so a notice is fetched in this one's language.
const addPushed = (message) => (message.author ? add(message) : quietly(refresh));
listen(chat.dataset.board, { message: addPushed, removed: ({ id }) => find(id)?.remove() }, refresh);

// FNV-1a. With it in the key, only the very same message counts as a repeat.
const hash = (text) => [...text].reduce((sum, letter) => Math.imul(sum ^ letter.codePointAt(0), 16777619), 2166136261) >>> 0;

// Lines stay in the field, and so in its draft, until the site has them. This has the field's text at each Enter.
let entered = [];

async function sendEntered(form) {
  while (entered.length) {
    const [text] = entered;
    const headers = { "Idempotency-Key": `${form.elements.idempotency_key.value}-${hash(text)}` };
    add(await sendKeepingDraft(form, () => api("POST", url, { text: inBoardTime(text) }, headers)));
    entered = entered.slice(1).map((later) => remainder(text, later)).filter(Boolean);
    input.value = remainder(text, input.value);
    saveDraft(form);
    list.parentElement.scrollTop = 0;
  }
}

on("submit", ".chat form", (event, form) => {
  event.preventDefault();
  entered.push(input.value);
  whileBusy(form, () => sendEntered(form).finally(() => (entered = [])));
});
on("click", ".clock", (event, clock) => {
  event.preventDefault();
  if (!input) return;
  const space = /\S$/.test(input.value.slice(0, input.selectionStart)) ? " " : "";
  input.setRangeText(`${space}${clock.textContent} `, input.selectionStart, input.selectionEnd, "end");
  input.focus();
});
for (const [type, lit] of Object.entries({ mouseover: true, focusin: true, mouseout: false, focusout: false })) {
  on(type, ".reference", (_, link) => referredBy(link)?.classList.toggle("referred", lit));
}
