// Back gives the browser's old copy of a list or thread. If the member wrote since, it is reloaded.
import { on, tabStorage } from "./site.js";

let shownAt = Date.now();

function noteWrite() {
  tabStorage.wroteAt = shownAt = Date.now();
}

addEventListener("wrote", noteWrite);
on("sending", "form", () => (tabStorage.isSending = "yes"));

addEventListener("pageshow", ({ persisted }) => {
  const isOldCopy = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (!isOldCopy) {
    // Only now is it sure that the form got through.
    if (tabStorage.isSending) noteWrite();
    history.replaceState({ loadedAt: Date.now() }, "");
  } else if (tabStorage.wroteAt > (persisted ? shownAt : history.state?.loadedAt) && document.querySelector(".votes")) {
    // That address keeps the marks on new comments.
    history.replaceState(null, "", document.getElementById("act").elements.next.value + location.hash);
    location.reload();
  }
  delete tabStorage.isSending;
});
