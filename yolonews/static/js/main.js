// Everything here is an extra: each page works without it.
import { watchArrivals } from "./arrivals.js";
import { enhanceChat } from "./chat.js";
import { enhanceComments } from "./comments.js";
import { keepDrafts } from "./drafts.js";
import { retryImages } from "./images.js";
import { enableKeys } from "./keys.js";
import { startListening } from "./live.js";
import { enhancePreviews } from "./previews.js";
import { enhanceVotes } from "./votes.js";

enhanceVotes();
enhancePreviews();
enhanceComments();
keepDrafts();
enableKeys();
enhanceChat();
retryImages();
watchArrivals();
// By then a page's own module has said what it listens to.
document.addEventListener("DOMContentLoaded", startListening);

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});
