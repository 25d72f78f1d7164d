const LETTER = String.raw`[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]`;
const RIGHT_TO_LEFT = new RegExp(
  String.raw`(${LETTER}(?:[\p{M}\p{Cf} '"ـ،-]*${LETTER})*\p{M}*)`,
  "u",
);

/** The server's sentence, in which a right-to-left name or tag moves nothing that is around it. */
export function Isolated({ text }: { text: string }) {
  const parts = text.replace(/\p{Bidi_Control}/gu, "").split(RIGHT_TO_LEFT);
  return <>{parts.map((part, index) => (index % 2 ? <bdi key={index}>{part}</bdi> : part))}</>;
}
