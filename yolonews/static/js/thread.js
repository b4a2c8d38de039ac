// A discussion: finding a comment, and new ones offered without moving what is being read.
import "./images.js";
import { listen, quietly } from "./live.js";
import { api, fragment, me, tabStorage, toast, unfoldTo } from "./site.js";
import { gettext, ngettext } from "./words.js";

const thread = document.getElementById("thread");
const offer = document.getElementById("new-comments");
const shown = () => thread.querySelectorAll(".comment").length;
// Those on other pages, less the deleted that hold a place; the reader's own don't change it.
let elsewhere = thread.dataset.count - shown();

// Lobsters' anchors. The comment may be on another page of the thread.
if (/^#c_\w+$/.test(location.hash)) {
  const comment = document.getElementById(location.hash.slice(1))?.closest(".comment");
  location.replace(comment ? `#${comment.id}` : `/c/${location.hash.slice(3)}`);
}

function showLinked() {
  const comment = document.getElementById(location.hash.slice(1));
  if (!comment?.closest(".fold:not([open])")) return;
  unfoldTo(comment);
  comment.scrollIntoView();
}

thread.querySelectorAll(".comment.new").forEach(unfoldTo);
showLinked();
addEventListener("hashchange", showLinked);

function showCount(count) {
  const text = count ? ngettext("%(num)s comment", "%(num)s comments", count) : gettext("No comments yet");
  document.getElementById("comment-count").textContent = text;
}

async function count() {
  const post = await api("GET", `posts/${thread.dataset.post}/`);
  showCount(post.comment_count);
  // The second leaves out those whom the reader has muted.
  const waiting = Math.min(post.comment_count - elsewhere - shown(), me ? post.new_comments : Infinity);
  offer.hidden = waiting <= 0;
  offer.textContent = ngettext("%(num)s new comment", "%(num)s new comments", waiting);
}

async function bringIn() {
  const fresh = (await fragment(location.pathname + location.search)).getElementById("thread");
  const arrivals = [...fresh.querySelectorAll(".comment")].filter(({ id }) => !document.getElementById(id));
  const parents = arrivals.map((comment) => comment.parentElement.closest(".comment")?.id);
  arrivals.forEach((comment, i) => {
    comment.classList.add("new");
    (document.getElementById(parents[i])?.querySelector("details") ?? thread).append(comment);
    unfoldTo(comment);
  });
  elsewhere = fresh.dataset.count - shown();
  offer.hidden = true;
  if (arrivals.length) arrivals[0].scrollIntoView({ block: "center" });
  else toast(gettext("They are on a later page of this thread."));
}

// Comments move between pages as they are voted on, so a link may name one that isn't on this page.
function findLinkedComment() {
  const id = location.hash.match(/^#c(\d+)$/)?.[1];
  const wasLookedFor = Date.now() - tabStorage[`find:${id}`] < 5000;
  if (!id || document.getElementById(`c${id}`) || wasLookedFor) return;
  tabStorage[`find:${id}`] = Date.now();
  location.replace(`/comments/${id}/thread`);
}

if (thread.dataset.post) {
  let timer;
  const countSoon = () => (timer ??= setTimeout(() => ((timer = null), quietly(count)), 700));
  listen(`post/${thread.dataset.post}`, { comment: countSoon }, count);
  offer.addEventListener("click", () => bringIn().catch(toast));
  thread.addEventListener("commented", () => quietly(count));
}
if (document.querySelector(".pages")) findLinkedComment();
