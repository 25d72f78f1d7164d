/** What is drawn between the picture and the tokens. */

import { computed } from "@preact/signals";
import type { Reachable } from "../protocol/measuring.gen";
import { drafting } from "../session/drafting";
import { aiming, areaShown, selected } from "../session/pointing";
import { canAct, isGm } from "../session/store";
import { chart, fogCovers, gridShown, ink, preview, tokenOf, tool } from "./board";
import { block, edgePath, fogPath, linePath, SQUARE_FT, UNIT } from "./geometry";
import { useAnswer } from "./measuring";
import { actorOf, dragOption } from "./moves";
import { Walls } from "./walls/Walls";

export function Layers() {
  const { columns, rows } = chart.value;
  return (
    <>
      <clipPath id="map-edge">
        <path d={block([0, 0], columns, rows)} />
      </clipPath>
      <g clip-path="url(#map-edge)">
        {gridShown.value && <GridLines columns={columns} rows={rows} />}
        <Sketches />
        <Fog />
        <Reach />
        <Area />
      </g>
      <Walls />
      <Gesture />
    </>
  );
}

function GridLines({ columns, rows }: { columns: number; rows: number }) {
  const down = Array.from({ length: columns }, (_, n) => `M${UNIT * n} 0v${UNIT * rows}`);
  const across = Array.from({ length: rows }, (_, n) => `M0 ${UNIT * n}h${UNIT * columns}`);
  return <path class="map-grid" d={[...down, ...across].join("")} />;
}

const erased = computed(() => [...(preview.value.erased ?? [])].join(" "));

function Sketches() {
  return Object.entries(chart.value.sketches).map(([id, { ink, lines }]) => (
    <g key={id} class="map-sketch" opacity={erased.value.includes(id) ? 0.25 : undefined}>
      <Stroke ink={ink} path={lines.map(linePath).join("")} />
    </g>
  ));
}

/** A dark edge keeps any ink legible on any ground. */
function Stroke({ ink, path }: { ink: string; path: string }) {
  return (
    <>
      <path class="map-stroke-edge" d={path} />
      <path class="map-stroke" stroke={ink} d={path} />
    </>
  );
}

const fog = computed(() => fogPath(chart.value.painted_fog ?? chart.value.fog));

/** The GM sees through it. For the rest it feathers out over the edge of what was withheld. */
function Fog() {
  const path = fog.value;
  if (!path) return null;
  return (
    <g class={isGm.value ? "map-fog map-fog-thin" : "map-fog"}>
      <pattern id="map-hatch" width="40" height="40" patternUnits="userSpaceOnUse">
        <path d="M-10 10L10 -10M0 40L40 0M30 50L50 30" />
      </pattern>
      {!isGm.value &&
        !chart.value.vision &&
        [40, 30, 20].map((width) => (
          <path key={width} class="map-fog-feather" stroke-width={width} d={path} />
        ))}
      <path class="map-fog-body" d={path} />
      <path fill="url(#map-hatch)" d={path} />
    </g>
  );
}

const reachQuery = computed(() => {
  const aimed = aiming.value?.option;
  const held = preview.value.carried?.token.id ?? (tool.value === "move" ? selected.value : null);
  const token = tokenOf(aimed ? actorOf(aimed) : held);
  const option = aimed ?? (token && canAct.value ? dragOption(token) : undefined);
  if (!token || option?.reach_ft == null || (option.refusal && !aimed)) return "null";
  // A stroll would light up the whole map.
  if (option.reach_ft >= SQUARE_FT * Math.max(chart.value.columns, chart.value.rows)) return "null";
  const { reach_ft, leaps } = option;
  return JSON.stringify({ type: "reach", character: token.id, reach_ft, leaps, at: token.at });
});

function Reach() {
  const basis = drafting.value ?? chart.value.walls;
  const reach = useAnswer<Reachable>(JSON.parse(reachQuery.value), basis);
  if (!reach) return null;
  return (
    <>
      <path class="map-reach" d={fogPath(reach.squares)} />
      <path class="map-reach-edge" d={edgePath(reach.squares)} />
    </>
  );
}

function Area() {
  if (!areaShown.value) return null;
  const { squares, refused } = areaShown.value;
  const path = squares.map((square) => block(square, 1, 1)).join("");
  return <path class="map-area" data-refused={refused} d={path} />;
}

function Gesture() {
  const { fog, stroke, measured } = preview.value;
  const { line, label } = measured?.value ?? {};
  const ruled = line && linePath(line.map(([x, y]) => [UNIT * x, UNIT * y]));
  return (
    <>
      {fog && <path class="map-fog-stroke" data-covers={fogCovers.value} d={fog} />}
      {stroke && ink.value && <Stroke ink={ink.value} path={linePath(stroke)} />}
      {ruled && (
        <g class="map-line" data-refused={label?.refused}>
          <path d={ruled} />
          <path d={ruled} />
        </g>
      )}
    </>
  );
}
