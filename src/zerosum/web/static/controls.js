// What each control does, and the start of the page.

import { ask, post } from "./api.js";
import { byId, capitalised, make } from "./dom.js";
import * as game from "./game.js";
import { fillMenus, showError } from "./panels.js";

const NOTICE_MS = 1500;

function on(id, type, action) {
  byId(id).addEventListener(type, async (event) => {
    try {
      await action(event);
    } catch (error) {
      showError(error.message);
    }
  });
}

const fresh = (spec, start) => [{ game: spec, start, moves: [], seed: game.newSeed() }, { isNewPage: true }];
const begin = ({ game: spec, start }) => game.attempt(...fresh(spec, start));
const seat = () => game.change({ players: [byId("first").value, byId("second").value] });

function edit() {
  byId("spec").value = game.state.game;
  byId("text").value = game.view.text;
  byId("editor-error").textContent = "";
  byId("editor").showModal();
}

on("first", "change", seat);
on("second", "change", seat);
on("swap", "click", () => game.change({ players: [...game.state.players].reverse() }));
on("new", "click", () => begin(game.state));
on("undo", "click", game.undo);
on("retry", "click", () => game.change({}));
on("review", "click", game.review);
on("analyse", "change", ({ target }) => game.change({ analysis: target.checked }));
on("variant", "change", ({ target }) => {
  if (target.value) {
    const [spec, start] = JSON.parse(target.value);
    return begin({ game: spec, start });
  }
  edit();
  byId("text").value = "";
  return game.change({}); // Puts the menu back on the game that is shown.
});

const steps = {
  "to-start": () => 0,
  back: () => game.state.ply - 1,
  forward: () => game.state.ply + 1,
  "to-end": () => Infinity,
};
for (const [id, ply] of Object.entries(steps)) on(id, "click", () => game.stepTo(ply()));

const stepKeys = {
  Home: "to-start",
  PageUp: "back",
  ArrowLeft: "back",
  PageDown: "forward",
  ArrowRight: "forward",
  End: "to-end",
};
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  if (event.key in stepKeys && !isTyping && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    byId(stepKeys[event.key]).click();
  }
});

on("typing", "submit", async (event) => {
  event.preventDefault();
  const move = byId("typed").value.trim();
  if (move && game.mayPlay() && (await game.play(move))) byId("typed").value = "";
});

on("edit", "click", edit);
on("cancel", "click", () => byId("editor").close());
on("editor", "submit", async (event) => {
  event.preventDefault();
  try {
    await game.change(...fresh(byId("spec").value, byId("text").value));
    byId("editor").close();
  } catch (error) {
    byId("editor-error").textContent = capitalised(error.message);
  }
});

on("share", "click", async () => {
  if (!navigator.clipboard) throw new Error("copy the link from the address bar: it holds the game");
  await navigator.clipboard.writeText(location.href);
  byId("share").textContent = "Copied";
  setTimeout(() => (byId("share").textContent = "Copy link"), NOTICE_MS);
});

on("save", "click", async () => {
  const { players, seed } = game.state;
  const response = await post("save", { ...game.wholeGame(), players, seed });
  const link = make("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = `${game.state.game.split(":")[0]}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), NOTICE_MS);
});

on("load", "click", () => byId("file").click());
on("file", "change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const saved = await ask("load", file).finally(() => (target.value = ""));
  const seed = Number.isSafeInteger(saved.seed) ? saved.seed : game.newSeed();
  await game.change({ ...saved, players: game.knownPlayers(saved.players), seed }, { isNewPage: true });
});

async function openAddress() {
  try {
    await game.change(game.readAddress());
  } catch (error) {
    if (game.view === null) await game.attempt({});
    showError(`this link cannot be opened: ${error.message}`);
  }
}

window.addEventListener("popstate", openAddress);
fillMenus(game.menu, begin);
await openAddress();
