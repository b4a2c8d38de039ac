// Suggests a pasted link's title, and warns of earlier discussions.
import { api } from "./site.js";

const PAUSE_MS = 400;
const { url, title } = document.querySelector("form[data-draft]").elements;
const earlier = document.getElementById("earlier");
let timer, suggested = "";

function discussion(post) {
  const item = document.createElement("li");
  const link = Object.assign(document.createElement("a"), { href: post.path, textContent: post.title });
  item.append(link, ` (${post.created_at.slice(0, 10)}, ${post.comment_count} comment${post.comment_count === 1 ? "" : "s"})`);
  return item;
}

async function lookUp(address) {
  const { results } = await api("GET", `/api/link/discussions/?url=${encodeURIComponent(address)}`);
  if (address !== url.value) return;
  earlier.querySelector("ul").replaceChildren(...results.slice(0, 5).map(discussion));
  earlier.hidden = !results.length;
  if (title.value && title.value !== suggested) return;
  const page = await api("POST", "/api/link/title/", { url: address });
  // What the member has typed meanwhile is theirs.
  if (address !== url.value || (title.value && title.value !== suggested)) return;
  title.value = suggested = page.title;
  // If they were about to type there, their words replace it.
  if (document.activeElement === title) title.select();
}

function lookUpSoon() {
  clearTimeout(timer);
  earlier.hidden = true;
  if (url.value.includes(".")) timer = setTimeout(() => lookUp(url.value).catch(() => {}), PAUSE_MS);
}

url.addEventListener("input", lookUpSoon);
lookUpSoon();
