// Subscribes this device to Web Push.
import { api, toast } from "./site.js";
import { gettext } from "./words.js";

const button = document.getElementById("start-push");

async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error(gettext("Your browser blocks notifications from this site. Allow them in its settings."));
  }
  const registration = await navigator.serviceWorker.register(button.dataset.worker);
  const worker = registration.installing ?? registration.waiting;
  if (!registration.active) await new Promise((ready) => (worker.onstatechange = () => worker.state === "activated" && ready()));
  // One that another member made in this browser must not bring their notifications any more.
  await (await registration.pushManager.getSubscription())?.unsubscribe();
  const { public_key: applicationServerKey } = await api("GET", "site/push-key/");
  await api("POST", "me/push-subscriptions/", await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  location.reload();
}

if ("serviceWorker" in navigator && "PushManager" in window) {
  button.hidden = false;
  document.getElementById("no-push").hidden = true;
  button.addEventListener("click", () => subscribe().catch(toast));
}
