// The player's last games as this browser saw them, with the moves that the server has not answered.

import { forgetNotes } from "../common/preferences.js";

const MOST = 5;

/** @typedef {{title: string, language: string, at: number, state: State, waiting: Change[], table: Position}} KeptGame */

/** Newest first. @returns {{account: string, games: KeptGame[]}} */
function read() {
  try {
    return JSON.parse(localStorage.games);
  } catch {
    return { account: "", games: [] };
  }
}

/** @param {ReturnType<typeof read>} kept */
function write(kept) {
  try {
    localStorage.games = JSON.stringify(kept);
  } catch {
    // Storage is off or full. The server has every move that it answered.
  }
}

export const keptGames = () => read().games;
export const notedAccount = () => read().account;

/** Nothing of one account is left for the next. A guest's games follow them into theirs. @param {string} account */
export function noteAccount(account) {
  const kept = read();
  if (kept.account === account) return;
  if (kept.account) forgetNotes();
  write({ account, games: kept.account ? [] : kept.games });
}

/** @param {string} id @param {KeptGame | null} game null forgets it */
export function keepGame(id, game) {
  const { account, games } = read();
  // A table may still be open after its player has signed out in another tab.
  if (account !== document.documentElement.dataset.account) return;
  const others = games.filter(({ state }) => state.game !== id);
  write({ account, games: game ? [game, ...others].slice(0, MOST) : others });
}
