// Suggests a pasted link's title, and shows earlier discussions of the link or of a similar title.
import { api, element } from "./site.js";
import { ngettext } from "./words.js";

const PAUSE_MS = 400;
const { url, title, language } = document.querySelector("form[data-draft]").elements;
const earlier = document.getElementById("earlier");
const similar = document.getElementById("similar");
let timer, titleTimer, suggested = "";

function discussion(post) {
  const day = new Date(post.created_at).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
  const comments = ngettext("%(num)s comment", "%(num)s comments", post.comment_count);
  return element("li", {}, element("a", { href: post.path }, post.title), ` (${day}, ${comments})`);
}

async function lookUp(address) {
  const { results } = await api("GET", `link/discussions/?url=${encodeURIComponent(address)}`);
  if (address !== url.value) return;
  earlier.querySelector("ul").replaceChildren(...results.slice(0, 5).map(discussion));
  earlier.hidden = !results.length;
  if (title.value && title.value !== suggested) return;
  const page = await api("POST", "link/title/", { url: address });
  // What the member has typed meanwhile is theirs.
  if (address !== url.value || (title.value && title.value !== suggested)) return;
  title.value = suggested = page.title;
  compareSoon();
  // If they were about to type there, their words replace it.
  if (document.activeElement === title) title.select();
}

function lookUpSoon() {
  clearTimeout(timer);
  earlier.hidden = true;
  if (url.value.includes(".")) timer = setTimeout(() => lookUp(url.value).catch(() => {}), PAUSE_MS);
}

async function compare(typed) {
  const query = new URLSearchParams({ title: typed, language: language.value });
  const { results } = typed.trim() ? await api("GET", `link/similar/?${query}`) : { results: [] };
  // Once they have moved on, the fields below must not move.
  if (typed !== title.value || ![title, url, document.body].includes(document.activeElement)) return;
  similar.querySelector("ul").replaceChildren(...results.map(discussion));
  similar.hidden = !results.length;
}

function compareSoon() {
  clearTimeout(titleTimer);
  titleTimer = setTimeout(() => compare(title.value).catch(() => {}), PAUSE_MS);
}

url.addEventListener("input", lookUpSoon);
title.addEventListener("input", compareSoon);
lookUpSoon();
compareSoon();
