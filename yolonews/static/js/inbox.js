// Marking and answering notifications in place.
import "./comments.js";
import { api, on, toast } from "./site.js";
import { gettext } from "./words.js";

function showRead(line) {
  line.classList.remove("unread");
  line.querySelector(".mark-read")?.remove();
}

on("click", ".mark-read", (event, button) => {
  event.preventDefault();
  api("PUT", `me/notifications/${button.value}/read/`).then(
    () => showRead(button.closest("li") ?? button),
    (error) => (error.status === 404 ? button.closest("li").remove() : toast(error)),
  );
});

on("commented", ".inbox > li", (_, line) => {
  showRead(line);
  toast(gettext("Your reply is posted."));
});
