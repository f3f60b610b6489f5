export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

let noticeTimer;
export function notify(text, isError = false) {
  const notice = one("#notice");
  notice.textContent = text;
  notice.className = isError ? "problem" : "";
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), isError ? 15000 : 4000);
}

/** Calls the API. Throws an Error whose message is fit to show. */
export async function call(method, url, body) {
  const asJson = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const options = { method, ...(body instanceof File ? { body } : asJson) };
  const response = await fetch(url, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok) throw new Error(answer?.message ?? document.body.dataset.offline);
  return answer;
}

/** Part of a page, as the server rendered and escaped it. */
export async function part(url) {
  const response = await fetch(url).catch(() => null);
  if (!response) throw new Error(document.body.dataset.offline);
  const html = await response.text();
  if (response.ok) return html;
  throw new Error(one("#fault", new DOMParser().parseFromString(html, "text/html"))?.textContent ?? response.statusText);
}

/** Runs `work` when typing pauses. `isLatest()` tells it whether its answer is still wanted. */
export function whileTyping(input, work) {
  let timer;
  let latest = 0;
  const run = () => {
    const mine = ++latest;
    work(input.value.trim(), () => mine === latest).catch((error) => notify(error.message, true));
  };
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(run, 120);
  });
  return run;
}

export function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(rest)}` : `${minutes}:${two(rest)}`;
}

export const isTyping = (event) => event.target.closest("input, textarea, select, [contenteditable]");
