// j and k move, o opens the link, c the comments, and n jumps to the next new comment.
import { on } from "./site.js";

let selected;

function select(item) {
  if (!item) return;
  selected?.classList.remove("selected");
  selected = item;
  item.classList.add("selected");
  for (let fold = item.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  item.tabIndex = -1;
  item.focus({ preventScroll: true });
  if (item.matches(".comment")) item.querySelector(".byline").scrollIntoView({ block: "center" });
  else item.scrollIntoView({ block: "nearest" });
}

function move(step) {
  const items = [...document.querySelectorAll(".posts .post, .comment")].filter(
    (item) => item === selected || !item.parentElement.closest("details:not([open])"),
  );
  select(items[items.indexOf(selected) + step]);
}

function nextNew() {
  const fresh = [...document.querySelectorAll(".comment.new")];
  select(fresh[(fresh.indexOf(selected) + 1) % fresh.length]);
}

const ACTIONS = {
  j: () => move(1),
  k: () => move(-1),
  n: nextNew,
  o: () => selected?.querySelector(".title")?.click(),
  c: () => selected?.querySelector(".discuss")?.click(),
};

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input, textarea, select");
  if (!(isTyping || event.ctrlKey || event.metaKey || event.altKey)) ACTIONS[event.key]?.();
});
on("click", "#next-new", nextNew);
if (document.querySelector(".comment.new")) document.getElementById("next-new")?.removeAttribute("hidden");
