// The game that is on the page. All of it is kept in the address, so any state can be shared.

import { ask, follow } from "./api.js";
import { Board } from "./board.js";
import { byId } from "./dom.js";
import * as panels from "./panels.js";

const ENGINE_PAUSE_MS = 300; // An instant reply is hard to follow.

export const newSeed = () => Math.floor(Math.random() * 1e6);

export const menu = await (await fetch("api/games")).json();
export let view = null; // The server's account of the position that is shown.
export let state = {
  game: "connect4",
  start: "",
  moves: [],
  ply: 0, // How many of the moves are shown.
  players: ["human", "medium"],
  seed: newSeed(),
  analysis: false,
};

const board = new Board(play, (prompt) => prompt ? panels.showStatus(prompt) : showStatus());
const judgements = new Map(); // By ply.
let turn = new AbortController();
let reviewing = new AbortController();
let remark = "";

const isEnginesTurn = () =>
  !view.is_over && state.ply === state.moves.length && state.players[view.turn] !== "human";
const shownGame = ({ game, start, moves, ply } = state) => ({ game, start, moves: moves.slice(0, ply) });
export const wholeGame = () => shownGame({ ...state, ply: state.moves.length });

/** Change the state, if the server accepts the result; otherwise throw, and leave it as it was. */
export async function change(changes, { isNewPage = false, note = "" } = {}) {
  turn.abort();
  const { signal } = (turn = new AbortController());
  const next = { ...state, ...changes };
  next.ply = Math.max(0, Math.min(changes.ply ?? (changes.moves ? Infinity : next.ply), next.moves.length));
  board.lock();
  document.body.ariaBusy = "true";
  try {
    const answer = await ask("position", shownGame(next), signal);
    // The server spells the game its own way, and unfolds a start that was given as moves.
    const moves = [...answer.moves, ...next.moves.slice(next.ply)];
    forgetJudgements(answer, moves);
    state = { ...next, game: answer.game, start: answer.start, moves, ply: answer.moves.length };
    [view, remark] = [answer, note];
    panels.showError("");
    writeAddress(isNewPage);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    if (!signal.aborted) {
      document.body.ariaBusy = "false";
      if (view) resume(signal);
    }
  }
}

/** As `change`, with any refusal shown on the page. Resolves to whether there was none. */
export const attempt = (...options) =>
  change(...options).then(
    () => true,
    (error) => panels.showError(error.message),
  );

export function play(move) {
  const { moves, ply } = state;
  if (moves[ply] === move) return stepTo(ply + 1);
  // A move in the past starts a new line. The browser's Back button returns to the old one.
  return attempt({ moves: [...moves.slice(0, ply), move] }, { isNewPage: ply < moves.length });
}

export const stepTo = (ply) => attempt({ ply });

/** Go back to a human's last move. In every game here the players take turns. */
export function undo() {
  const lastMover = 1 - view.turn;
  const plies = state.players[lastMover] === "human" ? 1 : 2;
  const ply = Math.max(state.ply - plies, 0);
  return state.players.includes("human") ? attempt({ moves: state.moves.slice(0, ply) }) : stepTo(state.ply - 1);
}

export async function review() {
  reviewing.abort();
  const { signal } = (reviewing = new AbortController());
  judgements.clear();
  byId("review").textContent = "Looking…";
  try {
    for await (const judgement of follow("review", wholeGame(), signal)) {
      judgements.set(judgement.ply, judgement);
      showMoves();
    }
    const count = [...judgements.values()].filter(({ mark }) => mark).length;
    byId("comment").textContent = count
      ? `Marked: ${count}. ?? is proven to change the result; ? seems to. Pick one to see why.`
      : "No mistakes found.";
  } catch (error) {
    if (!signal.aborted) panels.showError(error.message);
  } finally {
    if (reviewing.signal === signal) byId("review").textContent = "Find mistakes";
  }
}

export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const whole = (name, fallback) => (/^-?\d{1,15}$/.test(fields.get(name)) ? Number(fields.get(name)) : fallback);
  return {
    game: fields.get("game") ?? "connect4",
    start: fields.get("start") ?? "",
    moves: (fields.get("moves") ?? "").split(/[\s,]+/).filter(Boolean),
    ply: whole("ply", Infinity),
    players: knownPlayers((fields.get("players") ?? "human medium").split(/[\s,]+/)),
    seed: whole("seed", newSeed()),
    analysis: fields.has("analysis"),
  };
}

export const knownPlayers = (names) => [0, 1].map((i) => (menu.levels.includes(names[i]) ? names[i] : "human"));

function writeAddress(isNewPage) {
  const { game, start, moves, ply, players, seed, analysis } = state;
  const fields = new URLSearchParams({ game });
  if (start) fields.set("start", start);
  if (moves.length > 0) fields.set("moves", moves.join(" "));
  if (ply < moves.length) fields.set("ply", ply);
  fields.set("players", players.join(" "));
  fields.set("seed", seed);
  if (analysis) fields.set("analysis", "on");
  history[isNewPage ? "pushState" : "replaceState"](null, "", `#${fields}`);
}

function forgetJudgements({ game, start }, moves) {
  const isSameGame = game === state.game && start === state.start;
  const shared = isSameGame ? state.moves.findIndex((move, ply) => move !== moves[ply]) : 0;
  if (shared < 0) return;
  reviewing.abort();
  for (const ply of judgements.keys()) if (ply >= shared) judgements.delete(ply);
}

/** Draw everything, and start the engine's move or the analysis. */
function resume(signal) {
  panels.showSetup(menu, state);
  panels.showPlayers(view, state.players);
  panels.showAnalysis(null);
  showMoves();
  byId("analyse").checked = state.analysis;
  byId("analysis").hidden = !state.analysis;
  board.show(view, !isEnginesTurn());
  const work = isEnginesTurn() ? moveEngine : state.analysis && !view.is_over ? analyse : null;
  work?.(signal).catch((error) => signal.aborted || panels.showError(error.message, true));
}

function showStatus() {
  const { names } = view.picture;
  if (view.is_over) panels.showStatus(view.winner === null ? view.status : `${names[view.winner]} has won`, true);
  else panels.showStatus(`${names[view.turn]} ${isEnginesTurn() ? "is thinking…" : "to move"}`);
}

function showMoves() {
  panels.showMoves(state, judgements, stepTo);
  const judgement = judgements.get(state.ply - 1);
  byId("comment").textContent = judgement ? panels.describeJudgement(judgement) : remark;
}

async function moveEngine(signal) {
  const pause = new Promise((resolve) => setTimeout(resolve, ENGINE_PAUSE_MS));
  const question = { ...shownGame(), level: state.players[view.turn], seed: state.seed };
  const [choice] = await Promise.all([ask("move", question, signal), pause]);
  signal.throwIfAborted();
  await attempt({ moves: [...state.moves, choice.move] }, { note: panels.describeChoice(choice) });
}

async function analyse(signal) {
  for await (const report of follow("analyse", shownGame(), signal)) {
    panels.showAnalysis(report);
    board.showScores(report.moves);
  }
}

export const mayPlay = () => view !== null && !isEnginesTurn();
