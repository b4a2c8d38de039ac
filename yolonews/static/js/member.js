// What every page has for a signed-in member.
import "./back.js";
import "./drafts.js";
import "./images.js";
import "./votes.js";
import { listen } from "./live.js";
import { api } from "./site.js";

const showUnread = ({ count }) => (document.getElementById("unread-threads").textContent = count || "");
listen(`inbox/${document.body.dataset.userId}`, { inbox: showUnread }, async () => showUnread({ count: (await api("GET", "me/unread/")).notifications }));
