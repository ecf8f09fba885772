// Saves a player's pages for the service worker to show offline.

import { find, kept, make, on } from "./page.js";

// Static files are served from under their version, which names the worker's cache too.
const CACHE = `musterroll-${new URL(import.meta.url).pathname.split("/")[2]}`;
const SAVE_AFTER = 1500;
const SAVE_AT_MOST_EVERY = 60000;
let saving;

async function saveCopies(list, revision) {
  const cache = await caches.open(CACHE);
  const answer = await fetch(list);
  if (!answer.ok) return;
  const { campaign, pages, assets } = await answer.json();
  for (const url of assets) if (!(await cache.match(url))) await cache.add(url);
  for (const url of Object.keys(pages)) {
    const page = await fetch(url, { headers: { "X-Saved-Copy": "1" }, cache: "no-store" });
    await (page.ok && !page.redirected ? cache.put(url, page) : cache.delete(url));
  }
  for (const { url } of await cache.keys()) {
    const { pathname } = new URL(url);
    if (pathname.startsWith(campaign) && !pages[pathname]) await cache.delete(url);
  }
  if (await caches.has(CACHE)) kept.set(`copies ${list}`, { revision, pages, at: Date.now() });
}

export function keepUpToDate() {
  const { copies: list, revision: number } = find("main")?.dataset ?? {};
  if (!list || find("[data-saved-copy]")) return;
  const revision = `${CACHE} ${number}`;
  const last = kept.get(`copies ${list}`);
  if (saving || last?.revision === revision) return;
  const wait = Math.max(SAVE_AFTER, (last?.at ?? 0) + SAVE_AT_MOST_EVERY - Date.now());
  saving = setTimeout(async () => {
    const { copies, revision: latest } = find("main").dataset;
    // Without signal the older copies stay, and the next page tries again.
    await saveCopies(list, copies === list ? `${CACHE} ${latest}` : revision).catch(() => {});
    saving = null;
  }, wait);
}

export async function listSaved() {
  const links = find("#saved-pages");
  if (!links) return;
  for (const [href, title] of kept.keys("copies ").flatMap((key) => Object.entries(kept.get(key).pages))) {
    if (await caches.match(href, { ignoreVary: true })) links.append(Object.assign(make("a", "card", title), { href }));
  }
}

on("signedout", () => {
  clearTimeout(saving);
  saving = null;
});
