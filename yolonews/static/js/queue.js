// Working the moderators' queue by keyboard, and several at a time.
import { tabStorage } from "./site.js";

const form = document.getElementById("queue");
const boxes = [...form.querySelectorAll("[name=items]")];
const all = document.getElementById("all");

all.hidden = document.getElementById("keys").hidden = false;
all.addEventListener("change", ({ target }) => boxes.forEach((box) => (box.checked = target.checked)));

// After a decision by key, the next one takes its place.
if (tabStorage.placeInQueue) (boxes[tabStorage.placeInQueue] ?? boxes.at(-1))?.focus();
delete tabStorage.placeInQueue;

function decide(action, current) {
  if (current && !boxes.some((box) => box.checked)) current.checked = true;
  tabStorage.placeInQueue = boxes.findIndex((box) => box.checked);
  form.requestSubmit(form.querySelector(`button[value=${action}]`));
}

// While capturing, so that these keys come before the site's own.
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not([type=checkbox]), textarea, select")) return;
  const at = boxes.findIndex((box) => box.closest("li").contains(document.activeElement));
  const act = {
    j: () => boxes[at + 1]?.focus(),
    k: () => boxes[Math.max(at - 1, 0)]?.focus(),
    x: () => boxes[at]?.click(),
    a: () => decide("accept", boxes[at]),
    r: () => decide("reject", boxes[at]),
  }[event.key];
  if (!act) return;
  event.stopPropagation();
  act();
}, true);
