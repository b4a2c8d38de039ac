// What every page has. All scripts are extras: each page works without them.
import "./forms.js";
import "./keys.js";

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});
