// A campaign's forms are sent from a queue that outlives the page, in order, until each is answered.
// Sending one again is safe, because the server acts once for each one-time key.

const MOST_WAITING = 200;
const LONGEST_PAUSE = 10000;
const SLOW = 2000;

const outbox = () => kept.get("outbox") ?? [];
// The values of secret and very large forms, which last only as long as the page.
const unwritten = new Map();
let sending = null;
let failures = 0;
let retry;

// `crypto.randomUUID` is missing on plain HTTP.
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
const textOf = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";

function changeOutbox(change) {
  const written = kept.set("outbox", change(outbox()));
  drawTray();
  return written;
}

function canQueue(form) {
  return (
    tray() &&
    form.getAttribute("method") === "post" &&
    actionOf(form).pathname.startsWith("/c/") &&
    hiddenIn(form, "once") &&
    !form.closest("[hx-boost=false], [hx-post]") &&
    !findAll("[type=file]", form).some(({ files }) => files.length)
  );
}

// Each question with its answer, in the form's own words.
function inWords(form) {
  return fieldsOf(form)
    .filter((field) => (isTick(field) ? field.checked : field.value) && !field.closest("[hidden]"))
    .map((field) => {
      const label = textOf(field.labels[0]) || field.ariaLabel || field.name;
      const legend = textOf(field.closest("fieldset")?.querySelector("legend"));
      const value = field.options ? textOf(field.selectedOptions[0]) : field.value;
      const [question, answer] = !isTick(field) ? [label, value] : legend ? [legend, label] : [label, "Yes"];
      const heading = textOf(field.closest(".questions")?.querySelector("h2"));
      return [heading ? `${heading}: ${question}` : question, answer];
    })
    .reduce((rows, [question, answer]) => {
      if (rows.at(-1)?.[0] === question) rows.at(-1)[1] += `, ${answer}`;
      else rows.push([question, answer]);
      return rows;
    }, []);
}

function entryFor(form, submitter) {
  const values = [...new FormData(form)].filter(([name, value]) => name !== CSRF && !(value instanceof File));
  if (submitter?.name) values.push([submitter.name, submitter.value]);
  const body = new URLSearchParams(values);
  const isTap = !!form.closest("[data-taps]");
  if (isTap) body.set("once", newKey());
  const secret = isSecret(form) || values.some(([, value]) => hasSecretLink(value));
  const says = (submitter ?? form).closest("[data-says]")?.dataset.says;
  const entry = {
    id: newKey(),
    once: body.get("once"),
    url: submitter?.getAttribute("formaction") ?? address(actionOf(form)),
    page: shown.pathname,
    swap: form.closest("[hx-swap]")?.getAttribute("hx-swap") ?? "innerHTML show:top",
    push: form.closest("[hx-push-url]")?.getAttribute("hx-push-url") ?? "true",
    label: says || submitter?.ariaLabel || textOf(submitter) || document.title,
    draft: isTap ? null : draftKey(form),
  };
  const content = { body: `${body}`, words: secret ? [] : inWords(form) };
  if (!secret && content.body.length < 100000) return { ...entry, ...content };
  unwritten.set(entry.id, content);
  return entry;
}

on("submit", (event) => {
  const { target: form, submitter } = event;
  if (!canQueue(form)) return;
  event.preventDefault();
  event.stopPropagation();
  const isTap = form.closest("[data-taps]");
  // A double tap, unless this is a form where quick taps each mean something.
  if (form.matches(".htmx-request") && (!isTap || form.matches("[hx-sync]"))) return;
  const question = form.closest("[hx-confirm]")?.getAttribute("hx-confirm");
  if (question && !confirm(question)) return;
  const entry = { ...entryFor(form, submitter), delayed: failures > 0 };
  if (isTap) kept.drop(draftKey(form));
  else saveDraft(form);
  // The same form sent again takes the place of the one that is waiting.
  const same = (other) => other.once === entry.once;
  const join = (all) => (all.some(same) ? all.map((other) => (same(other) ? entry : other)) : [...all, entry]);
  hush();
  if (outbox().length >= MOST_WAITING || !changeOutbox(join)) {
    return tell("error", "This device can hold no more. Find some signal, then try again.");
  }
  // A sheet over the page would hide the next tap.
  form.closest(".fold")?.removeAttribute("open");
  send(form);
});

async function send(form) {
  clearTimeout(retry);
  const [entry] = outbox();
  // Only the tab in view sends, so that a refusal is never shown where nobody is looking.
  if (sending || !entry || !tray() || document.hidden) return;
  const content = entry.body ? entry : unwritten.get(entry.id);
  if (!content) {
    tell("error", `“${entry.label}” could not be kept once its page was closed. If it is missing, enter it again.`, true);
    changeOutbox((all) => all.slice(1));
    return send();
  }
  const values = new FormData();
  for (const [name, value] of new URLSearchParams(content.body)) values.append(name, value);
  // The token is read now, because signing in changes it.
  const headers = { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "" };
  const attempt = (sending = { ...entry, ...content });
  const slow = setTimeout(() => ((attempt.slow = true), drawTray()), SLOW);
  form?.classList.add("htmx-request");
  const request = { source: tray(), target: "body", swap: entry.swap, push: entry.push, values, headers };
  await htmx.ajax("post", entry.url, request).catch(() => {});
  form?.classList.remove("htmx-request");
  clearTimeout(slow);
  sending = null;
  failures = attempt.answered ? 0 : failures + 1;
  if (attempt.answered) return drawTray(), send();
  if (outbox().length) changeOutbox((all) => all.map((each) => ({ ...each, delayed: true })));
  retry = setTimeout(send, Math.min(500 * 2 ** failures, LONGEST_PAUSE));
}

const pageIn = (xhr) => new DOMParser().parseFromString(xhr.response, "text/html");
// A form that was accepted is answered by a redirect, so its page is never marked as posted.
const wasAccepted = (xhr, page) => xhr.status < 400 && !find("#messages .error, [data-posted]", page);

on("htmx:beforeOnLoad", (event) => {
  const { elt, xhr, requestConfig } = event.detail;
  if (requestConfig.verb !== "post") return;
  const page = pageIn(xhr);
  const accepted = wasAccepted(xhr, page);
  if (elt.matches("form")) return settleDraft(draftKey(elt), actionOf(elt).pathname, accepted);
  if (elt !== tray()) return;
  if (xhr.status >= 502) return event.preventDefault();

  const entry = Object.assign(sending, { answered: true });
  const refusal = textOf(find(".notice.error", page));
  entry.refused = !accepted && (xhr.status >= 400 || !!refusal);
  settleDraft(entry.draft, new URL(entry.url, shown).pathname, accepted);
  unwritten.delete(entry.id);
  changeOutbox((all) => all.filter(({ id }) => id !== entry.id));
  const more = outbox().length > 0;
  const elsewhere = shown.pathname !== entry.page;
  if (entry.refused && more) tell("error", `“${entry.label}” was not accepted. ${refusal}`, true);
  if (accepted && (more || elsewhere)) event.preventDefault();
  if (accepted && !more && (entry.delayed || elsewhere)) queueMicrotask(() => tell("success", "Sent. Nothing is waiting now."));
});

// When the fresh page no longer has the form, this is the only place for the player's version.
onPage(showWhatWasSent);
on("htmx:afterSettle", ({ target }) => target.id === "messages" && showWhatWasSent());

function showWhatWasSent() {
  if (!sending?.refused) return;
  const { draft, words, label, delayed } = sending;
  const stillHere = draft ? findAll("form").some((form) => draftKey(form) === draft) : !delayed;
  if (stillHere) return;
  const rows = words.map(([question, answer]) => make("div", "", make("dt", "", question), make("dd", "", answer)));
  const yours = [make("p", "eyebrow", "Yours, which was not saved"), make("p", "", label)];
  find("#messages").append(make("div", "card yours", ...yours, make("dl", "facts small", ...rows)));
}

onPage(() => sending || failures || send());
on("visibilitychange", () => send());
addEventListener("online", () => send());
addEventListener("storage", () => drawTray());
