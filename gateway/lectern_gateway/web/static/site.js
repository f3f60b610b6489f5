// On every page: search as you type, parts that load when opened, and forms that call the API.
import { all, call, isTyping, notify, one, part, whileTyping } from "./common.js";

for (const form of all("form[data-live]")) {
  const page = location.href;
  whileTyping(form.elements.q, async (query, isLatest) => {
    const url = `${form.action}?${new URLSearchParams(new FormData(form))}`;
    const html = query && (await part(`${url}&part=hits`));
    if (!isLatest()) return;
    one("#hits").innerHTML = html;
    one("#content")?.toggleAttribute("hidden", Boolean(query));
    one("[data-announce]")?.setAttribute("role", "status");
    history.replaceState(null, "", query ? url : page);
  });
}

addEventListener("keydown", (event) => {
  if (event.key === "/" && !isTyping(event) && one("input[type=search]")) {
    event.preventDefault();
    one("input[type=search]").select();
  }
});

for (const details of all("details[data-load]")) {
  const load = async () => (one("[data-into]", details).innerHTML = await part(details.dataset.load));
  details.addEventListener("toggle", () => load().catch((error) => notify(error.message, true)), { once: true });
}

const TIME = String.raw`(\d+(?:[:.]\d\d){1,2})`;
const seconds = (time) => time.split(/[:.]/).reduce((total, figure) => total * 60 + Number(figure), 0);
const LISTS = {
  chapters: [new RegExp(`^${TIME}[\\s–-]+(.+)$`), (start, title) => ({ start: seconds(start), title })],
  ranges: [new RegExp(`^${TIME}[\\s–-]+${TIME}$`), (start, end) => ({ start: seconds(start), end: seconds(end) })],
};

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (!field.dataset.as) return field.value;
  const [pattern, item] = LISTS[field.dataset.as];
  const lines = field.value.split("\n").map((line) => line.trim());
  return lines.filter(Boolean).map((line) => {
    const found = line.match(pattern);
    if (!found) throw new Error(`${line}: ${field.form.dataset.badTime}`);
    return item(found[1], found[2]);
  });
}

const isChanged = (field) =>
  field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
const filled = (text, answer) => text.replace(/\{(\w+)\}/g, (_, name) => answer[name]);

addEventListener("submit", async (event) => {
  const form = event.target;
  const { api, body = "{}", confirm: question, then, done, secret } = form.dataset;
  if (!api) return;
  event.preventDefault();
  if (form.ariaBusy || (question && !confirm(question))) return;
  form.ariaBusy = "true";
  try {
    // Only what was changed is sent, so that untouched chapters do not become the lecturer's own.
    const fields = all("[name]", form).filter((field) => field.required || isChanged(field));
    const values = Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
    for (const box of all("[data-list]:checked", form)) (values[box.dataset.list] ??= []).push(box.value);
    const answer = await call(...api.split(" "), { ...JSON.parse(body), ...values });
    if (secret) {
      [one("#secret").hidden, one("#secret input").value, form.ariaBusy] = [false, answer[secret], null];
      return one("#secret input").select();
    }
    if (done) sessionStorage.notice = filled(done, answer);
    then ? location.assign(filled(then, answer)) : location.reload();
  } catch (error) {
    notify(error.message, true);
    form.ariaBusy = null;
  }
});

// Forms whose body is a file. The answer is shown as a table, or else the page loads again.
for (const form of all("form[data-file]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [method, url] = form.dataset.file.split(" ");
    const [file] = one("[type=file]", form).files;
    const table = form.dataset.table && one(form.dataset.table);
    form.ariaBusy = "true";
    try {
      const answer = await call(method, `${url}/${encodeURIComponent(file.name)}?${new URLSearchParams(new FormData(form))}`, file);
      if (!table) return location.reload();
      const rows = answer.correlations ?? Object.entries({ "∑": answer.overall, ...answer.themes }).map(([theme, own]) => ({ theme, ...own }));
      const names = JSON.parse(table.dataset.names ?? "{}");
      const written = (value) => (typeof value === "number" ? Number(value.toFixed(3)) : (names[value] ?? value ?? "–"));
      table.tBodies[0].replaceChildren();
      for (const row of rows) {
        const line = table.tBodies[0].insertRow();
        for (const heading of all("[data-key]", table)) line.insertCell().textContent = written(row[heading.dataset.key]);
      }
      table.hidden = false;
    } catch (error) {
      notify(error.message, true);
    }
    form.ariaBusy = null;
  });
}

one("form[data-forward]")?.submit();

// Inside an LMS's frame, storage may be blocked along with cookies.
if (self === top && sessionStorage.notice) {
  notify(sessionStorage.notice);
  sessionStorage.removeItem("notice");
}
