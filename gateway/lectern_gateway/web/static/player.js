// The player, its timeline, and the transcript that follows it. With no recording, it only keeps a position.
import { all, call, clock, isTyping, notify, one } from "./common.js";

const player = one("#player");
export const media = one("#media");
export const lines = all("#transcript [data-start]");
export const duration = () => Number(player.dataset.duration) || media?.duration || 1;
const transcript = one("#transcript");
const chapters = all("#chapters a");
const slides = all("#slides a");
const gaps = player.dataset.excluded.split(" ").filter(Boolean).map((gap) => gap.split("-").map(Number));
const resumeKey = `position ${player.dataset.lecture}`;
let position = 0;
let scrolledAt = -Infinity;

function makeCurrent(elements, timeOf) {
  const current = elements.findLast((element) => Number(timeOf(element)) <= position + 0.06);
  const earlier = elements.find((element) => element.ariaCurrent);
  if (current === earlier) return null;
  if (earlier) earlier.ariaCurrent = null;
  if (current) current.ariaCurrent = "true";
  return current;
}

function show(time) {
  position = time;
  for (const end of ["x1", "x2"]) one("#playhead").setAttribute(end, time);
  for (const label of all("[data-clock]", player)) label.textContent = clock(time);
  const hosted = one("#hosted");
  if (hosted) hosted.href = hosted.dataset.link.replaceAll("{seconds}", Math.floor(time));
  makeCurrent(chapters, (chapter) => chapter.dataset.seek);
  const slide = makeCurrent(slides, (slide) => slide.dataset.seek);
  if (slide) {
    one("#slides").scrollLeft = slide.offsetLeft - (one("#slides").clientWidth - slide.clientWidth) / 2;
    one("#slide")?.setAttribute("src", one("img", slide).src);
  }
  const line = makeCurrent(lines, (line) => line.dataset.start);
  // Someone who is reading elsewhere, or typing, is not dragged back.
  if (line && performance.now() - scrolledAt > 5000 && !document.activeElement.isContentEditable) {
    transcript.scrollTop = line.offsetTop - transcript.clientHeight / 3;
  }
}

export function seek(time, andPlay = true) {
  scrolledAt = -Infinity;
  show(time);
  if (!media) return;
  media.currentTime = time;
  // A browser may refuse to start by itself; the player then waits at the right time.
  if (andPlay) media.play().catch(() => {});
}

for (const name of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  transcript.addEventListener(name, () => (scrolledAt = performance.now()), { passive: true });
}

addEventListener("click", (event) => {
  const target = event.target.closest("[data-seek], [data-start]:not([contenteditable])");
  if (!target || event.ctrlKey || event.metaKey || (target.dataset.start && !getSelection().isCollapsed)) return;
  event.preventDefault();
  seek(Number(target.dataset.seek ?? target.dataset.start));
});

one("#timeline").addEventListener("click", (event) => {
  const box = event.currentTarget.getBoundingClientRect();
  if (!event.target.dataset.seek) seek(((event.clientX - box.left) / box.width) * duration());
});

one("#share").addEventListener("click", async (event) => {
  const { done } = event.currentTarget.dataset;
  const link = `${location.origin}${location.pathname.replace(/\/edit$/, "")}?t=${Math.floor(position)}`;
  try {
    await navigator.clipboard.writeText(link);
    notify(done);
  } catch {
    prompt("", link);
  }
});

if (media) {
  media.addEventListener("timeupdate", () => {
    const gap = gaps.find(([start, end]) => start <= media.currentTime && media.currentTime < end - 0.05);
    if (gap && !media.paused) media.currentTime = gap[1];
    show(media.currentTime);
    localStorage[resumeKey] = media.currentTime < media.duration - 5 ? media.currentTime : 0;
  });
  const speed = one("#speed");
  speed.addEventListener("change", () => (media.playbackRate = speed.value));
  media.addEventListener("ratechange", () => (localStorage.speed = speed.value = media.playbackRate));
  media.defaultPlaybackRate = media.playbackRate = Number(localStorage.speed ?? 1);
  const keys = {
    j: () => seek(Math.max(0, position - 10), false),
    k: () => (media.paused ? media.play() : media.pause()),
    l: () => seek(position + 10, false),
  };
  addEventListener("keydown", (event) => isTyping(event) || event.ctrlKey || event.metaKey || keys[event.key]?.());
}

const preparing = one("[data-await]");
if (preparing) {
  setInterval(async () => {
    const { state } = await call("GET", preparing.dataset.await);
    if (state !== "preparing" && !document.activeElement.matches("input, textarea, [contenteditable]")) location.reload();
  }, 2000);
}

const linked = Number.parseFloat(new URLSearchParams(location.search).get("t"));
const start = linked >= 0 && linked < Infinity ? linked : Number(localStorage[resumeKey] ?? 0);
if (start || linked === 0) seek(start, start === linked);
