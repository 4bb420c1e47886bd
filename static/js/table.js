// The live table: applies the server's frames to the page.
import { tableOf } from "./shared/addresses.js";
import { announce, flagTab, overhear } from "./live/attention.js";
import * as audiences from "./sending/audiences.js";
import * as moves from "./forms/move-card.js";
import * as company from "./live/company.js";
import { Connection } from "./live/connection.js";
import * as dialog from "./forms/dialog.js";
import * as drafts from "./sending/drafts.js";
import * as finale from "./live/finale.js";
import * as listening from "./recording/listening.js";
import * as sends from "./sending/sends.js";
import * as struck from "./sending/struck.js";
import * as takenBack from "./recording/taken-back.js";
import * as tellingAloud from "./recording/telling-aloud.js";
import { followLinks } from "./live/links.js";
import { say } from "./shared/messages.js";
import { morph, morphChildren } from "./live/morph.js";
import * as outbox from "./sending/outbox.js";
import { localTimes } from "./page.js";
import { Bookmark, Scroller } from "./live/reading.js";
import * as roll from "./live/roll.js";
import { load, save } from "./shared/store.js";

const STATUS = { reconnecting: say("reconnecting"), gone: say("gone") };
const main = document.querySelector("main");
const session = tableOf(main.dataset.url);
const FOLLOWED = `followed:${session}`;
const card = document.getElementById("move");
const story = new Scroller("story");
const talk = document.getElementById("talk") && new Scroller("talk");
const bookmark = new Bookmark(story, session);
let heardAt = new URL(main.dataset.socket, location.href).searchParams.get("seen").split("-")[2];

function addEntries(entries) {
  const added = [];
  for (const entry of entries) {
    const known = document.getElementById(entry.id);
    if (known) morph(known, entry);
    else if (Number(entry.dataset.entry) > table.sequence) {
      document.querySelector(`[data-log="${entry.dataset.stream}"]`).append(entry);
      added.push(entry);
    }
  }
  return added;
}

function replaceLogs(nodes) {
  for (const log of document.querySelectorAll("[data-log]")) {
    log.replaceChildren(...nodes.filter((node) => node.dataset.stream === log.dataset.log));
  }
  return nodes.filter((node) => node.dataset.entry);
}

/** A frame has gone missing. */
async function mend() {
  const line = document.getElementById("connection");
  line.textContent ||= STATUS.reconnecting;
  await Promise.all([connection.sync(), new Promise((done) => setTimeout(done, 700))]);
  if (["live", "polling"].includes(main.dataset.connection)) line.textContent = "";
}

function apply(frame) {
  const { frame: mode, from, to } = frame.dataset;
  if (mode !== "reset" && Number(from) > table.sequence) return mend();
  if (mode !== "reset" && Number(to) < table.sequence + (mode === "push")) return;
  const [storyBack, talkBack] = [story.hold(), talk?.hold()];
  const focused = document.activeElement;
  const asked = card.querySelector(".lead")?.id;
  const entries = [...frame.querySelector("[data-entries]").children];
  if (mode === "reset" || entries.some((entry) => Number(entry.dataset.entry) <= table.sequence)) for (const drafted of [struck, takenBack]) drafted.logRevised();
  const added = mode === "reset" ? replaceLogs(entries) : addEntries(entries);
  for (const region of frame.querySelectorAll(":scope > [data-region]")) {
    const shown = document.querySelector(`[data-region="${region.dataset.region}"]`);
    morphChildren(shown, region, (node) => drafts.keepIfTyped(node, sends));
  }
  main.dataset.sequence = to;
  heardAt = frame.dataset.time;
  htmx.process(main);
  localTimes(card);
  dialog.settle(entries, Number(to), { afresh: mode === "reset" });
  table.redraw();
  company.settle(added.some((entry) => entry.querySelector(".handle, .recording")));
  overhear(added.findLast((entry) => entry.matches("[data-stream=talk], [data-stream=boundaries]")));
  if (!focused.isConnected) card.focus({ preventScroll: true });
  const of = (stream) => added.filter((entry) => entry.dataset.stream === stream);
  storyBack({ added: of("story")[0], moved: asked !== card.querySelector(".lead")?.id });
  talkBack?.({ added: of("talk")[0] });
  if (of("story").length) {
    flagTab("story");
    bookmark.arrived();
  }
  // A poll's few entries are news too; a long catch-up is not read out.
  const news = mode === "push" || main.dataset.connection === "polling" ? added : [];
  announce(news);
  bookmark.note();
}

function take(frame) {
  if (frame.dataset.frame === "writing") company.isWriting(frame.dataset.seat, frame.dataset.how);
  else if (frame.dataset.frame !== "beat") apply(frame);
  else {
    company.present(frame.dataset.here);
    if (Number(frame.dataset.to) > table.sequence) mend();
    else bookmark.caughtUp();
  }
}

/** A roll that this frame brings as it happens, and not as history. */
function freshRoll(frame) {
  const live = frame.dataset.frame === "push" || (frame.dataset.frame === "catch-up" && (rolling || main.dataset.connection === "polling"));
  const fresh = (entry) => Number(entry.dataset.entry) > table.sequence && entry.querySelector(".cause");
  return live && Number(frame.dataset.from) <= table.sequence && [...frame.querySelectorAll(".is-roll")].find(fresh);
}

async function dropStruckDrafts() {
  if (!(await struck.drop())) return;
  outbox.show();
  outbox.tell(null, say("draft-struck"));
}

function showTakenBack(wasStruck) {
  outbox.show();
  moves.settle();
  if (wasStruck) outbox.tell(null, say("draft-struck"));
}

let rolling = false; // this page has asked for the frame of its own move
let leaving = false; // for another seat's page

const table = {
  get sequence() {
    return Number(main.dataset.sequence);
  },
  /** By this the server knows a page whose entries were lost in a restore: see render/restores.py. */
  get seen() {
    const newest = [...document.querySelectorAll("[data-log] > [data-entry]:last-child")].map((entry) => Number(entry.dataset.entry));
    return [this.sequence, Math.max(0, ...newest), heardAt].join("-");
  },
  redraw() {
    audiences.settle();
    outbox.show();
    moves.settle();
    tellingAloud.stopIfUnseen();
    listening.settle();
    dropStruckDrafts();
    takenBack.settle(showTakenBack);
    finale.settle();
  },
  receive(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    for (const frame of [...template.content.children]) roll.inTurn(() => freshRoll(frame), () => take(frame));
  },
  status(name, reason = STATUS[name] ?? "") {
    main.dataset.connection = name;
    const line = document.getElementById("connection");
    if (line.textContent !== reason) line.textContent = reason;
    if (name !== "gone") return;
    for (const button of document.querySelectorAll("[data-post] button")) button.disabled = true;
    document.getElementById("turn").replaceChildren();
    moves.settle();
    announce([]);
  },
  reached: () => outbox.flush(),
  async follow(url, send) {
    leaving = true;
    if (roll.wanted() && new URLSearchParams(send.body).get("move") === "roll") {
      rolling = true;
      await connection.sync();
      await roll.over();
    }
    save(FOLLOWED, send.after);
    location.replace(url);
  },
  takenBack(move, first) {
    takenBack.revive(move, first);
    takenBack.settle(showTakenBack);
  },
  waiting: (send) => send.talk && talk.toEnd(),
  accepted(sequence, send) {
    moves.settle();
    // The push normally comes first. If it doesn't, fetch what it would have brought.
    setTimeout(() => table.sequence < sequence && connection.sync(), connection.live ? 700 : 0);
    if (send.talk) talk.toEnd();
    else if (send.url.endsWith("/move/") && !story.atEnd && !document.activeElement.matches("textarea, input[type=text]")) story.toEnd();
  },
  refused(field) {
    if (field) moves.reveal(field);
    connection.sync();
  },
};

// Older entries go in above without moving the view. They may have been revised on their way here.
let putBack;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  putBack = [story, talk].find((scroller) => scroller?.box.contains(detail.target))?.hold();
  const log = detail.target.closest(".scroller");
  if (log?.contains(document.activeElement) && detail.target.matches(".older")) log.focus({ preventScroll: true });
});
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  putBack?.();
  const asOf = Number(detail.xhr.getResponseHeader("Wayside-Sequence") ?? Infinity);
  if (asOf < table.sequence) connection.sync(asOf);
  if (!detail.target.matches("dialog")) return;
  dialog.show(detail.xhr.responseURL, asOf);
  table.redraw();
});
dialog.whenClosed(table.redraw);

// After move-card.js has folded one form and opened another, which can lose the view its hold on the end.
card.addEventListener("reset", () => setTimeout(() => story.atEnd && story.toEnd()));
card.addEventListener("step", () => story.toEnd());

const connection = new Connection(main, table);
company.tellWhenWriting(connection);
tellingAloud.start({ say: (word) => connection.say(word), redraw: table.redraw });
table.redraw();
followLinks(story);
outbox.start(table);
await document.fonts.ready;
talk?.toEnd();
// A new host needs the invites at the top first; everyone else, the current move.
if (!document.querySelector("#invites[open]") || story.log.children.length > 1) story.toEnd();
if (document.activeElement === document.body) card.focus({ preventScroll: true });
// On one device a move may lead to another seat's page, which then tells what that move brought.
const before = load(FOLLOWED);
save(FOLLOWED, null);
if (before) {
  const news = [...story.log.querySelectorAll("[data-entry]")].filter((entry) => Number(entry.dataset.entry) > before);
  story.toEnd(news[0]);
  announce(news, { anew: true });
  bookmark.note();
} else {
  bookmark.place();
}
finale.start({
  busy: () => leaving || sends.all().some((send) => !send.talk),
  toCard() {
    story.toEnd();
    card.focus({ preventScroll: true });
  },
});
