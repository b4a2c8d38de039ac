// An image that was just posted may not have been fetched yet.
const DELAYS_MS = [1000, 3000, 8000];

function retry(image) {
  if (!image.matches?.(':is(.prose, .gallery) img[src^="/img/"]') || image.closest(".preview")) return;
  image.attempts = (image.attempts ?? 0) + 1;
  const delay = DELAYS_MS[image.attempts - 1];
  if (delay) setTimeout(() => (image.src = `${image.getAttribute("src").split("?")[0]}?${image.attempts}`), delay);
}

export function retryImages() {
  document.addEventListener("error", ({ target }) => retry(target), true);
  [...document.images].filter((image) => image.complete && !image.naturalWidth).forEach(retry);
}
