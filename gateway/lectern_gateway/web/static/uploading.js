// Uploads, one at a time, and the lectures' live progress.
import { all, call, notify, one, part } from "./common.js";

const drop = one("#drop");
let queue = Promise.resolve();
let waiting = 0;

// Captions go first, so that their recording is not transcribed; decks last, so that their lecture exists.
const turn = (name) => (/\.(pdf|pptx)$/i.test(name) ? 2 : /\.(vtt|srt|sbv|ttml|dfxp|ass|ssa|smi|sami|txt|json|xml)$/i.test(name) ? 0 : 1);

function send(name, file, options, progress) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("PUT", `${drop.dataset.url}${encodeURIComponent(name)}?${new URLSearchParams(options)}`);
    request.responseType = "json";
    request.upload.onprogress = (event) => (progress.value = event.loaded / (event.total || 1));
    request.onloadend = () => resolve(request.response ?? { message: `${name}: ${document.body.dataset.offline}` });
    request.send(file);
  });
}

function upload(files, syllabus = false) {
  const options = { syllabus, draft: one("#as-draft").checked };
  for (const [name, file] of files.sort(([a], [b]) => turn(a) - turn(b))) {
    const progress = Object.assign(document.createElement("progress"), { value: 0, ariaLabel: name });
    const row = one("#uploads").appendChild(document.createElement("li"));
    row.append(name, " ", progress);
    waiting += 1;
    queue = queue.then(async () => {
      const answer = await send(name, file, options, progress);
      waiting -= 1;
      row.textContent = answer.message ?? (answer.warnings.join(" ") || (answer.lecture ? "" : `✓ ${name}`));
      row.className = answer.message ? "problem" : "";
      if (!row.textContent) row.remove();
      await refresh();
    });
  }
}

async function filesIn(entry, folder = "") {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[folder + entry.name, await new Promise((resolve) => entry.file(resolve))]];
  const [reader, found] = [entry.createReader(), []];
  // A folder is listed in batches, until an empty one.
  for (let batch; (batch = await new Promise((resolve) => reader.readEntries(resolve))).length; ) {
    for (const child of batch) found.push(...(await filesIn(child, `${folder}${entry.name}/`)));
  }
  return found;
}

for (const input of all("input[type=file]")) {
  const take = () => {
    upload([...input.files].map((file) => [file.name, file]), input.id === "syllabus");
    input.value = "";
  };
  input.addEventListener("change", take);
  take(); // Files may have been chosen before this script arrived.
}
addEventListener("dragover", (event) => (event.preventDefault(), drop.classList.add("over")));
addEventListener("dragleave", () => drop.classList.remove("over"));
addEventListener("drop", async (event) => {
  event.preventDefault();
  drop.classList.remove("over");
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  upload((await Promise.all(entries.map((entry) => filesIn(entry)))).flat());
});
addEventListener("beforeunload", (event) => waiting && event.preventDefault());

const status = one("#status");
const isSearchable = () => one("[data-searchable]").dataset.searchable;
const wasSearchable = isSearchable();
let shown;

async function refresh() {
  const html = await part("?part=status").catch(() => shown);
  if (html === shown || one("[aria-busy]", status)) return;
  const row = document.activeElement.closest("#status li");
  const focused = row && all("a, button", row).reverse().indexOf(document.activeElement);
  status.innerHTML = shown = html;
  if (row && one(`#${row.id}`)) all("a, button", one(`#${row.id}`)).reverse()[focused]?.focus();
  // The rest of the page gains its search box and tabs with the first index.
  if (isSearchable() !== wasSearchable && !waiting && !one("#uploads .problem")) location.reload();
}
setInterval(() => document.hidden || refresh(), 1000);

let moving = Promise.resolve();
status.addEventListener("click", ({ target }) => {
  if (!target.dataset.move) return;
  const id = target.closest("li").id.replace("lecture-", "");
  moving = moving.then(async () => {
    const { value, dataset } = one("#order");
    const lectures = value.split(" ");
    const place = lectures.indexOf(id);
    lectures.splice(Math.max(0, place - 1), 0, ...lectures.splice(place, 1));
    const done = call("PUT", dataset.url, { lectures, version: Number(dataset.version) });
    await done.catch((error) => notify(error.message, true));
    await refresh();
  });
});
