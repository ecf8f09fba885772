// What has been entered in a form is kept until the server accepts it.

const DRAFT_LIFE = 14 * 24 * 60 * 60 * 1000;
const CSRF = "csrfmiddlewaretoken";
// These differ each time that the same form is drawn.
const PASSING = [CSRF, "once", "next", "version"];

const actionOf = (form) => new URL(form.getAttribute("action") || shown, shown);
const hiddenIn = (form, name) => find(`input[type=hidden][name=${name}]`, form);
const isSecret = (form) => form.closest("[data-secret]") || find("[type=password]", form);
const hasSecretLink = (text) => text.includes("/key/");
const isTick = (field) => field.type === "radio" || field.type === "checkbox";

const fieldsOf = (form) =>
  findAll("input[name], select[name], textarea[name]", form).filter(
    (field) => !["hidden", "file", "submit"].includes(field.type),
  );

function digest(text) {
  let sum = 0;
  for (const letter of text) sum = (Math.imul(sum, 31) + letter.codePointAt(0)) | 0;
  return sum;
}

// The same for the same person, address, subject and questions; null if nothing may be kept.
function draftKey(form) {
  const { pathname } = actionOf(form);
  const ours = /^\/(c\/|new$)/.test(pathname) && form.getAttribute("method") === "post";
  if (!ours || isSecret(form) || !fieldsOf(form).length) return null;
  // A stage can ask the same question twice, as for a re-roll: only its version tells them apart.
  const passing = PASSING.filter((name) => name !== "version" || !hiddenIn(form, "stage"));
  const subject = findAll("input[type=hidden]", form).filter(({ name }) => !passing.includes(name));
  const names = new Set(fieldsOf(form).map(({ name }) => name));
  const identity = [find("main")?.dataset.actor, subject.map(({ name, value }) => [name, value]), [...names]];
  return `draft ${pathname} ${digest(JSON.stringify(identity))}`;
}

function entered(form) {
  return fieldsOf(form).flatMap((field) => {
    if (field.options) return [...field.selectedOptions].map(({ value }) => [field.name, value]);
    if (isTick(field)) return field.checked ? [[field.name, field.value]] : [];
    return [[field.name, hasSecretLink(field.value) ? "" : field.value]];
  });
}

function saveDraft(form) {
  const key = draftKey(form);
  const [once, version] = ["once", "version"].map((name) => hiddenIn(form, name)?.value);
  if (key) kept.set(key, { values: entered(form), once, version, at: Date.now() });
}

function fill(form, values) {
  const left = new URLSearchParams(values);
  const taken = {};
  for (const field of fieldsOf(form)) {
    const wanted = left.getAll(field.name);
    if (field.options) for (const option of field.options) option.selected = wanted.includes(option.value);
    else if (isTick(field)) field.checked = wanted.includes(field.value);
    else field.value = wanted[(taken[field.name] = (taken[field.name] ?? -1) + 1)] ?? "";
  }
}

function restoreDraft(form) {
  const key = draftKey(form);
  const draft = key && kept.get(key);
  if (!draft) return;
  const fresh = entered(form);
  fill(form, draft.values);
  const waiting = outbox().some((entry) => entry.draft === key);
  if (!waiting && JSON.stringify(entered(form)) === JSON.stringify(fresh)) {
    // The server has these values already, unless it is only showing back what was posted.
    return find("[data-posted]") || kept.drop(key);
  }
  // With its old key it can't count twice, and with its old version it can't overwrite unseen.
  const stamps = ["once", "version"].map((name) => hiddenIn(form, name)).filter((input) => draft[input?.name]);
  const freshStamps = stamps.map(({ value }) => value);
  for (const input of stamps) input.value = draft[input.name];
  touch(form);
  for (let fold = form.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  if (waiting || form.closest("[data-taps]")) return;
  const discard = button("Discard", () => {
    fill(form, fresh);
    stamps.forEach((input, at) => (input.value = freshStamps[at]));
    kept.drop(key);
    showWhatApplies(form);
    delete form.dataset.touched;
    notice.remove();
    fieldsOf(form)[0].focus();
  });
  const notice = make("p", "notice spread unbroken draft", make("span", "", "What you entered is back. It has not been saved yet."), discard);
  form.prepend(notice);
}

// `accepted` is false after a refusal or a preview: the input is still wanted, and its stamps are spent.
function settleDraft(key, path, accepted) {
  const draft = key && kept.get(key);
  if (!accepted) return draft && kept.set(key, { values: draft.values, at: draft.at, answered: true });
  for (const each of kept.keys(`draft ${path} `)) if (each === key || kept.get(each).answered) kept.drop(each);
}

for (const key of kept.keys("draft ")) if (Date.now() - kept.get(key).at > DRAFT_LIFE) kept.drop(key);

on("input", ({ target: { form } }) => form && saveDraft(form));
onPage(() => findAll("form:not([data-touched])").forEach(restoreDraft));
