// Each line of the transcript is saved when the editor leaves it.
import { call, notify, one } from "./common.js";
import { lines } from "./player.js";

const transcript = one("#transcript");
const stored = new Map(lines.map((line) => [line, line.textContent]));
const typed = (line) => line.textContent.split(/\s+/).filter(Boolean).join(" ");
let saving = Promise.resolve();

async function save(line) {
  const [was, text] = [stored.get(line), typed(line)];
  if (text === was) return;
  try {
    await call("PATCH", transcript.dataset.url, { start: Number(line.dataset.start), was, text });
    stored.set(line, text);
    line.ariaInvalid = null;
    notify(transcript.dataset.done);
  } catch (error) {
    line.ariaInvalid = "true";
    notify(error.message, true);
  }
}

transcript.addEventListener("focusout", ({ target }) => stored.has(target) && (saving = saving.then(() => save(target))));
transcript.addEventListener("keydown", (event) => {
  const line = event.target;
  if (!stored.has(line) || event.isComposing) return;
  if (event.key === "Escape") [line.textContent, line.ariaInvalid] = [stored.get(line), null];
  if (event.key === "Enter") {
    event.preventDefault();
    line.blur();
    lines[lines.indexOf(line) + 1]?.focus();
  }
});
addEventListener("beforeunload", (event) => lines.some((line) => typed(line) !== stored.get(line)) && event.preventDefault());
