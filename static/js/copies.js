// Saves a player's pages for the service worker to show offline, and forgets all on signing out.

const SAVE_AFTER = 1500;
const SAVE_AT_MOST_EVERY = 60000;
// Browsers offer a service worker only on HTTPS and localhost.
const worker = navigator.serviceWorker;
let saving;

async function saveCopies(list, revision) {
  await worker.ready;
  const cache = await caches.open(SHELF);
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
  if (await caches.has(SHELF)) kept.set(`copies ${list}`, { revision, pages, at: Date.now() });
}

onPage(() => {
  const { copies: list, revision: number } = find("main")?.dataset ?? {};
  if (!worker || !list || find("[data-saved-copy]")) return;
  const revision = `${SHELF} ${number}`;
  const last = kept.get(`copies ${list}`);
  if (saving || last?.revision === revision) return;
  const wait = Math.max(SAVE_AFTER, (last?.at ?? 0) + SAVE_AT_MOST_EVERY - Date.now());
  saving = setTimeout(async () => {
    const { copies, revision: latest } = find("main").dataset;
    // Without signal the older copies stay, and the next page tries again.
    await saveCopies(list, copies === list ? `${SHELF} ${latest}` : revision).catch(() => {});
    saving = null;
  }, wait);
});

onPage(() => find("main[data-copies]") && worker?.register("/worker.js").catch(() => {}));

onPage(async () => {
  const list = find("#saved-pages");
  if (!list || !worker) return;
  for (const [href, title] of kept.keys("copies ").flatMap((key) => Object.entries(kept.get(key).pages))) {
    if (await caches.match(href, { ignoreVary: true })) list.append(Object.assign(make("a", "card", title), { href }));
  }
});

const isSignOut = (element) => element.matches("form[action='/sign-out']");

on("htmx:confirm", (event) => {
  const count = isSignOut(event.target) && outbox().length;
  if (count && !confirm(`${count} not yet sent will be lost if you sign out. Sign out anyway?`)) event.preventDefault();
});

on("htmx:beforeOnLoad", async ({ detail: { elt, xhr } }) => {
  if (!isSignOut(elt) || xhr.status >= 400) return;
  clearTimeout(saving);
  saving = null;
  localStorage.clear();
  sessionStorage.clear();
  unwritten.clear();
  notes = [];
  if (worker) for (const name of await caches.keys()) await caches.delete(name);
});
