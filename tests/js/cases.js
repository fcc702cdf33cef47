// Written afresh by the Python engine for every run, so that they cannot go stale.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const written = execFileSync(`${root}.venv/bin/python`, ["-m", "tests.js.cases"], { cwd: root, maxBuffer: 2 ** 26 });

export const { sequences, games, marked, chipped } = JSON.parse(written);
export const inPlay = games.flatMap((game) => game.positions).filter((position) => position.playing);
