/** Only a certainty reads as 0% or 100%. @param {number} chance */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (chance > 0 && rounded === 0) return "<1%";
  return chance < 1 && rounded === 100 ? ">99%" : `${rounded}%`;
}
