const OUTLINES: Readonly<Record<string, string>> = {
  "4": "20,2 39,36 1,36",
  "6": "5,5 35,5 35,35 5,35",
  "8": "20,1 38,20 20,39 2,20",
  "10": "20,1 38,18 36,28 20,39 4,28 2,18",
  "12": "20,2 38,15 31,37 9,37 2,15",
  "20": "20,1 37,10 37,30 20,39 3,30 3,10",
  "100": "12,2 28,2 38,12 38,28 28,38 12,38 2,28 2,12",
  F: "5,5 35,5 35,35 5,35",
};

export function DieButton({ sides, onAdd }: { sides: string; onAdd: () => void }) {
  const name = sides === "F" ? "Add a dF, a Fate die" : `Add a d${sides}`;
  return (
    <button type="button" class="tray-die" aria-label={name} title={name} onClick={onAdd}>
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <polygon points={OUTLINES[sides]} />
      </svg>
      <span data-sides={sides}>d{sides}</span>
    </button>
  );
}
