// New comments and answers, offered without moving what is being read.
import { listen } from "./live.js";
import { api, fragment, toast } from "./site.js";

function watchDashboard(userId) {
  const show = ({ count }) => (document.getElementById("unread-threads").textContent = count || "");
  listen(`user/${userId}`, { dashboard: show }, async () => show(await api("GET", "/api/me/unread/")));
}

function watchThread(thread) {
  const offer = document.getElementById("new-comments");
  const shown = () => thread.querySelectorAll(".comment").length;
  // Those on other pages, less the deleted that hold a place; the reader's own don't change it.
  let elsewhere = thread.dataset.count - shown();

  async function count() {
    const post = await api("GET", `/api/posts/${thread.dataset.post}/`);
    // The second leaves out those whom the reader has muted.
    const waiting = Math.min(post.comment_count - elsewhere - shown(), document.body.dataset.user ? post.new_comments : Infinity);
    offer.hidden = waiting <= 0;
    offer.textContent = `${waiting} new comment${waiting === 1 ? "" : "s"}`;
  }

  async function bringIn() {
    const fresh = (await fragment(location.pathname + location.search)).getElementById("thread");
    const arrivals = [...fresh.querySelectorAll(".comment")].filter(({ id }) => !document.getElementById(id));
    const parents = arrivals.map((comment) => comment.parentElement.closest(".comment")?.id);
    arrivals.forEach((comment, i) => {
      comment.classList.add("new");
      (document.getElementById(parents[i])?.querySelector("details") ?? thread).append(comment);
    });
    elsewhere = fresh.dataset.count - shown();
    offer.hidden = true;
    if (arrivals.length) arrivals[0].scrollIntoView({ block: "center" });
    else toast("They are on a later page of this thread.");
  }

  let timer;
  const countSoon = () => (timer ??= setTimeout(() => count().catch(() => {}).finally(() => (timer = null)), 700));
  listen(`post/${thread.dataset.post}`, { comment: countSoon }, count);
  offer.addEventListener("click", () => bringIn().catch((error) => toast(error.message)));
}

export function watchArrivals() {
  const thread = document.querySelector("#thread[data-post]");
  if (thread) watchThread(thread);
  if (document.body.dataset.userId) watchDashboard(document.body.dataset.userId);
}
