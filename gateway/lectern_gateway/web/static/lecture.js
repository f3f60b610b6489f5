// Search within a lecture, and "Play all".
import { all, call, clock, one, whileTyping } from "./common.js";
import { duration, lines, media, seek } from "./player.js";

function mark(hit) {
  const rect = document.createElementNS("http://www.w3.org/2000/svg", "rect");
  const box = { x: hit.start, width: duration() / 160, height: 20, "data-seek": hit.start };
  for (const [name, value] of Object.entries(box)) rect.setAttribute(name, value);
  return rect;
}

function chip(hit) {
  const link = Object.assign(document.createElement("a"), { href: `?t=${hit.start}`, title: hit.text });
  link.textContent = clock(hit.start);
  link.dataset.seek = hit.start;
  return link;
}

function highlight(hits) {
  // The server counts characters, not UTF-16 units.
  const found = hits.flatMap((hit) => hit.highlights.map(([start, end]) => [...hit.text].slice(start, end).join("")));
  const words = new Set(found.map((word) => word.toLowerCase()));
  const ranges = lines.flatMap((line) =>
    [...line.textContent.matchAll(/[\p{L}\p{N}]+(\+\+|#)?/gu)]
      .filter((word) => words.has(word[0].toLowerCase()))
      .map(({ index, 0: word }) => {
        const [startContainer, endContainer] = [line.firstChild, line.firstChild];
        return new StaticRange({ startContainer, startOffset: index, endContainer, endOffset: index + word.length });
      }),
  );
  CSS.highlights?.set("found", new Highlight(...ranges));
}

const find = one("#find");
if (find) {
  const search = whileTyping(find.elements.q, async (query, isLatest) => {
    const hits = query ? (await call("GET", `${find.dataset.url}&${new URLSearchParams({ query })}`)).items : [];
    if (!isLatest()) return;
    one("#marks").replaceChildren(...hits.map(mark));
    const best = hits.slice(0, 8).sort((a, b) => a.start - b.start);
    one("#found").replaceChildren(...(query && !hits.length ? [find.dataset.none] : best.map(chip)));
    highlight(hits);
  });
  find.addEventListener("submit", (event) => {
    event.preventDefault();
    one("#found a")?.focus();
  });
  if (find.elements.q.value) search();
}

const clips = all("#playlist a");
let playing = clips.findIndex((clip) => clip.ariaCurrent);

function playNext() {
  const [ended, next] = [clips[playing], clips[playing + 1]];
  if (!ended) return;
  playing = -2;
  if (!next) return media.pause();
  if (next.pathname !== location.pathname) return location.assign(next.href);
  [ended.ariaCurrent, next.ariaCurrent, playing] = [null, "true", clips.indexOf(next)];
  history.replaceState(null, "", next.href);
  seek(Number(next.dataset.from));
}

if (clips.length) {
  one("#playlist ol").scrollTop = clips[playing].offsetTop - 40;
  media?.addEventListener("timeupdate", () => media.currentTime >= Number(clips[playing]?.dataset.to) && playNext());
  media?.addEventListener("ended", () => media.ended && playNext());
}
