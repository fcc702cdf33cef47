// All that a tableau loads after it is first drawn.

export { arrowBetween } from "./arrow.js";
export { drawFaces } from "./faces.js";
export { fly } from "./flight.js";
export { sound, soundArrivals } from "./sounds.js";
