/** What the tray's buttons do to the notation in its box. The server alone reads it in full. */

export const DICE = ["4", "6", "8", "10", "12", "20", "100", "F"] as const;

const BONUS = /\s*([+-])\s*(\d+)\s*$/;

/** Adds a die to a plain term of its kind, or else as a new term before the bonus. */
export function withDie(notation: string, sides: string): string {
  const plainTerm = new RegExp(`(^|\\+)(\\s*)(\\d*)d${sides}(?=\\s*(?:[+-]|$))`, "i");
  if (plainTerm.test(notation)) {
    return notation.replace(
      plainTerm,
      (_, sign, space, count) => `${sign}${space}${Number(count || 1) + 1}d${sides}`,
    );
  }
  const [dice, bonus] = split(notation);
  return join(dice ? `${dice} + 1d${sides}` : `1d${sides}`, bonus);
}

export function withBonus(notation: string, step: number): string {
  const [dice, bonus] = split(notation);
  return join(dice, bonus + step);
}

/** Makes the first d20 a pair that keeps its better or its worse die. */
export function withEdge(notation: string, keep: "kh" | "kl"): string {
  const d20 = /\b(?:1?d20|2d20k[hl]1)\b/i;
  return (d20.test(notation) ? notation : withDie(notation, "20")).replace(d20, `2d20${keep}1`);
}

function split(notation: string): [dice: string, bonus: number] {
  const [, sign = "+", amount = "0"] = BONUS.exec(notation) ?? [];
  return [notation.replace(BONUS, "").trim(), Number(sign + amount)];
}

function join(dice: string, bonus: number): string {
  return bonus ? `${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}`.trim() : dice;
}

const FATE_FACES: Readonly<Record<string, number>> = { "-": -1, "−": -1, "+": 1 };

/** Typed faces as the protocol has them, or null if one is no face. Fate dice read -, 0 and +. */
export function readFaces(typed: string, notation: string): number[] | null {
  const fate = /d\s*f/i.test(notation);
  const words = typed.normalize("NFKC").match(/[^\s,;]+/g) ?? [];
  const faces = words.map((word) => {
    const fateFace = fate ? FATE_FACES[word.replace(/^([-−+])1$/, "$1")] : undefined;
    return fateFace ?? (/^\d{1,4}$/.test(word) ? Number(word) : Number.NaN);
  });
  return faces.some(Number.isNaN) ? null : faces;
}
