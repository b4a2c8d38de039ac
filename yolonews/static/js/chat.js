import { listen } from "./live.js";
import { api, on, parse, submitting } from "./site.js";

const ROW = '<li><a class="clock" href="#"></a><span><a class="author"></a> <bdi class="said"></bdi></span></li>';
const me = document.body.dataset.user;

function row(message) {
  const item = parse(ROW).firstChild;
  item.dataset.id = message.id;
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

export function enhanceChat() {
  const chat = document.querySelector(".chat");
  if (!chat) return;
  const list = chat.querySelector("ol");
  const input = chat.querySelector("[name=message]");
  const url = `/api/boards/${chat.dataset.board}/messages/`;
  const find = (id) => list.querySelector(`[data-id="${id}"]`);

  function add(message) {
    if (find(message.id)) return;
    list.insertBefore(row(message), [...list.children].find((item) => item.dataset.id > message.id));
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

  listen(chat.dataset.board, { message: add, removed: ({ id }) => find(id)?.remove() }, refresh);

  on("submit", ".chat form", (event, form) => {
    event.preventDefault();
    const text = input.value;
    submitting(form, async () => {
      add(await api("POST", url, { text }, { "Idempotency-Key": form.elements.idempotency_key.value + text.length }));
      if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
      list.parentElement.scrollTop = 0;
    });
  });
  on("click", ".clock", (event, clock) => {
    event.preventDefault();
    input?.setRangeText(`${clock.textContent} `, input.selectionStart, input.selectionEnd, "end");
    input?.focus();
  });
  for (const [type, lit] of Object.entries({ mouseover: true, focusin: true, mouseout: false, focusout: false })) {
    on(type, ".reference", (_, link) => referredBy(link)?.classList.toggle("referred", lit));
  }
}
