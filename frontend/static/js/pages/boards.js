import { confirmForms } from "../boards/confirm.js";
import { keepLive } from "../boards/live.js";

confirmForms();
const board = document.querySelector("[data-board]");
if (board instanceof HTMLElement) keepLive(board);
