const HOUR_S = 3600;
const DAY_S = 24 * HOUR_S;

/** Game time as "Day 2, 07:30". Seconds show once Rounds have left some over. */
export function clockFace(clockS: number): string {
  const time = new Date(1000 * (clockS % DAY_S)).toISOString().slice(11, 19);
  return `Day ${Math.floor(clockS / DAY_S) + 1}, ${time.replace(/:00$/, "")}`;
}

export const hoursUntilNextDay = (clockS: number) => (DAY_S - (clockS % DAY_S)) / HOUR_S;
