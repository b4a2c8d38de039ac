// An image that doesn't load is waited for if it is still being fetched, and otherwise explained.
import { api, element, me, toast } from "./site.js";
import { gettext } from "./words.js";

const DELAYS_MS = [1000, 3000, 8000];
const pathOf = (image) => image.getAttribute("src").split("?")[0];

function loadAgain(image) {
  image.attempts = (image.attempts ?? 0) + 1;
  setTimeout(() => (image.src = `${pathOf(image)}?${Date.now()}`), DELAYS_MS[image.attempts - 1]);
}

function explain(image, { code, detail }) {
  const notice = element("span", { className: "missing-image" }, image.alt && `${image.alt}: `, detail);
  async function retry(event) {
    event.preventDefault();
    if (code === "image_failed") await api("POST", "images/retry/", { url: pathOf(image) });
    notice.replaceWith(Object.assign(image, { attempts: 0 }));
    loadAgain(image);
  }
  if (!code || (code === "image_failed" && me)) {
    notice.append(" ", element("button", { type: "button", onclick: (event) => retry(event).catch(toast) }, gettext("Try again")));
  }
  image.replaceWith(notice);
}

async function lookInto(image) {
  if (!image.matches?.(':is(.prose, .gallery) img[src^="/"]') || image.closest(".preview")) return;
  // One failure can be noticed twice: by its event, and by the look round when this script starts.
  if (image.failedAt === image.src) return;
  image.failedAt = image.src;
  const response = await fetch(pathOf(image), { headers: { "X-Requested-With": "fetch" } }).catch(() => null);
  if (response?.status === 404) explain(image, await response.json());
  else if (DELAYS_MS[image.attempts ?? 0]) loadAgain(image);
  else explain(image, { detail: gettext("This image hasn’t arrived yet.") });
}

// Scaled to the usual height, a tall screenshot can't be read. Its top is shown, and a click unfolds it.
function foldIfTall(image) {
  if (!image.matches?.(".prose img") || image.naturalHeight < Math.max(2.5 * image.naturalWidth, 1000)) return;
  image.classList.add("tall");
  image.tabIndex = 0;
  image.onclick = () => image.classList.toggle("unfolded");
  image.onkeydown = ({ key }) => key === "Enter" && image.click();
}

document.addEventListener("load", ({ target }) => foldIfTall(target), true);
[...document.images].forEach(foldIfTall);
document.addEventListener("error", ({ target }) => lookInto(target), true);
[...document.images].filter((image) => image.complete && !image.naturalWidth).forEach(lookInto);
