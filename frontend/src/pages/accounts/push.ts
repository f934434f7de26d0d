/** Subscribing this browser to the site's notifications. */

import { request } from "../../net/api.ts";

/** What stands between this browser and Web Push, if anything. */
export function obstacle(): "https" | "home-screen" | "browser" | null {
  if (!isSecureContext) return "https";
  if ("PushManager" in window && "Notification" in window && "serviceWorker" in navigator)
    return null;
  // Only Safari has `standalone`, and only on an iPhone or an iPad can it be false with no push.
  const { standalone } = navigator as { standalone?: boolean };
  return standalone === false && navigator.maxTouchPoints > 0 ? "home-screen" : "browser";
}

/** Call it from a tap. False if the player, or the browser, says no. */
export async function subscribe(): Promise<boolean> {
  if ((await Notification.requestPermission()) !== "granted") return false;
  const { key } = (await request<{ key: string }>("GET", "/push-key")).data;
  let subscription: PushSubscription;
  try {
    await navigator.serviceWorker.register("/service-worker.js");
    const { pushManager } = await navigator.serviceWorker.ready;
    // An earlier one may have lapsed, or have been another player's.
    // old-browsers: `obstacle` has asked
    await (await pushManager.getSubscription())?.unsubscribe();
    // old-browsers: the same
    subscription = await pushManager.subscribe({
      userVisibleOnly: true,
      applicationServerKey: key,
    });
  } catch {
    return false;
  }
  await request("POST", "/me/push-subscriptions", subscription);
  return true;
}
